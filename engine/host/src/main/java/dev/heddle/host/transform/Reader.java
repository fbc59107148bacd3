package dev.heddle.host.transform;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.External;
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
import org.jspecify.annotations.Nullable;

/** Takes the host's moves into the entities, on each axis that the entity has not moved itself. */
final class Reader<N> {
    /** Logs hold this record by its name and those of its fields. */
    private record Moved(Entity entity, Transform to) {}

    private final TransformHost<N> host;
    private final External<Moved> external;
    private final Query followers;
    private final Read<NodeRef> reference;
    private final Read<NodeGroups> groups;
    private final Write<Transform> transform;
    private final Write<Shadow> shadow;
    private final Failures failures = new Failures();
    private final Consumer<Consumer<Moved>> findMoves = this::findMoves;
    private final Consumer<Row> findMove = failures.guard(this::findMove);
    private final Consumer<Moved> take = this::take;

    /** Takes the moves of the poll that is running. */
    private Consumer<Moved> moves = moved -> {};

    /** The row whose move is being handed over. A replay has none, and must look the entity up. */
    private @Nullable Row visited;

    Reader(SystemSetup system, TransformHost<N> host) {
        this.host = host;
        NodeIndex.declareHostAccess(system);
        external = system.external(Moved.class);
        followers = system.query().includeDisabled().without(IgnoresHostMoves.class, Teleport.class);
        reference = followers.read(NodeRef.class);
        groups = followers.readOptional(NodeGroups.class);
        transform = followers.write(Transform.class);
        shadow = followers.write(Shadow.class);
    }

    void readAll() {
        external.poll(findMoves, take);
    }

    private void findMoves(Consumer<Moved> poll) {
        moves = poll;
        followers.forEach(findMove);
        failures.rethrow();
    }

    private void findMove(Row row) {
        N node = NodeIndex.cast(reference.get(row).node());
        Transform theirs = host.isAlive(node) ? host.transformOf(node) : null;
        if (theirs == null || Merge.agree(theirs, shadow.get(row).transform()) || isInIgnoringGroup(row)) {
            return;
        }
        visited = row;
        try {
            moves.accept(new Moved(row.entity(), theirs));
        } finally {
            visited = null;
        }
    }

    private void take(Moved moved) {
        Row row = visited != null ? visited : requireNonNull(followers.get(moved.entity));
        Transform ours = transform.get(row);
        Shadow known = shadow.get(row);
        transform.setIfDifferent(
                row, Merge.movesOf(ours, known.transform(), Merge.movesOf(moved.to, known.transform(), ours)));
        shadow.set(row, new Shadow(Merge.movesOf(moved.to, known.transform(), known.transform()), known.written()));
    }

    private boolean isInIgnoringGroup(Row row) {
        return groups.has(row) && groups.get(row).contains(IgnoresHostMoves.GROUP);
    }
}
