package dev.heddle.host.transform;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.scene.NodeGroups;
import java.util.function.Consumer;

/** Takes the host's moves into the entities, on each axis that the entity has not moved itself. */
final class Reader<N> {
    private final TransformHost<N> host;
    private final Query followers;
    private final Read<NodeRef> reference;
    private final Read<NodeGroups> groups;
    private final Write<Transform> transform;
    private final Write<Shadow> shadow;
    private final Failures failures = new Failures();
    private final Consumer<Row> read = failures.guard(this::read);

    Reader(SystemSetup system, TransformHost<N> host) {
        this.host = host;
        NodeIndex.declareHostAccess(system);
        followers = system.query().without(IgnoresHostMoves.class, Teleport.class);
        reference = followers.read(NodeRef.class);
        groups = followers.readOptional(NodeGroups.class);
        transform = followers.write(Transform.class);
        shadow = followers.write(Shadow.class);
    }

    void readAll() {
        followers.forEach(read);
        failures.rethrow();
    }

    private void read(Row row) {
        N node = NodeIndex.cast(reference.get(row).node());
        Transform theirs = host.isAlive(node) ? host.transformOf(node) : null;
        Shadow known = shadow.get(row);
        if (theirs == null || Merge.agree(theirs, known.transform()) || isInIgnoringGroup(row)) {
            return;
        }
        Transform ours = transform.get(row);
        transform.setIfDifferent(
                row, Merge.movesOf(ours, known.transform(), Merge.movesOf(theirs, known.transform(), ours)));
        shadow.set(row, new Shadow(Merge.movesOf(theirs, known.transform(), known.transform()), known.written()));
    }

    private boolean isInIgnoringGroup(Row row) {
        return groups.has(row) && groups.get(row).contains(IgnoresHostMoves.GROUP);
    }
}
