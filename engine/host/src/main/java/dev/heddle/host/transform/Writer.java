package dev.heddle.host.transform;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.NodeIndex;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Sends the moves of one query's entities to their nodes. */
final class Writer<N> {
    private final TransformHost<N> host;
    private final Query query;
    private final Read<NodeRef> reference;
    private final Read<Transform> transform;
    private final Write<Shadow> shadow;

    private Writer(TransformHost<N> host, Query query) {
        this.host = host;
        this.query = query;
        reference = query.read(NodeRef.class);
        transform = query.read(Transform.class);
        shadow = query.write(Shadow.class);
    }

    static <N> Runnable system(SystemSetup system, TransformHost<N> host) {
        NodeIndex.declareHostAccess(system);
        Writer<N> jumpers = new Writer<>(host, system.query().with(Teleport.class));
        Writer<N> movers =
                new Writer<>(host, system.query().without(Teleport.class).changed(Transform.class));
        // An entity that had a transform before it had a node is ahead of that node without any change.
        Writer<N> newcomers =
                new Writer<>(host, system.query().without(Teleport.class).added(Shadow.class));
        Writer<N> all = new Writer<>(host, system.query().without(Teleport.class));
        Commands commands = system.commands();
        Failures failures = new Failures();
        AtomicBoolean behind = new AtomicBoolean();
        Consumer<Row> jump = failures.guard(jumpers::jump);
        Consumer<Row> move = failures.guard(movers::move);
        Consumer<Row> catchUp = failures.guard(newcomers::move);
        Consumer<Row> retry = failures.guard(all::move);
        return () -> {
            failures.clear();
            jumpers.query.forEach(jump);
            if (behind.get()) {
                all.query.forEach(retry);
            } else {
                movers.query.forEach(move);
                newcomers.query.forEach(catchUp);
            }
            behind.set(!failures.isEmpty());
            if (behind.get()) {
                // As the last command, since a body that throws would drop the removals of the teleports that are done.
                commands.run(world -> failures.rethrow());
            }
        };
    }

    private void jump(Row row) {
        N node = NodeIndex.cast(reference.get(row).node());
        if (host.isAlive(node)) {
            host.setTransform(node, transform.get(row));
            shadow.set(row, new Shadow(transform.get(row), true));
            host.resetInterpolation(node);
        }
        row.commands().remove(row.entity(), Teleport.class);
    }

    private void move(Row row) {
        Transform ours = transform.get(row);
        Shadow known = shadow.get(row);
        if (Merge.agree(ours, known.transform())) {
            return;
        }
        N node = NodeIndex.cast(reference.get(row).node());
        Transform theirs = host.isAlive(node) ? host.transformOf(node) : null;
        if (theirs == null) {
            return;
        }
        host.setTransform(node, Merge.movesOf(ours, known.transform(), theirs));
        shadow.set(row, new Shadow(Merge.movesOf(ours, known.transform(), known.transform()), true));
        if (!known.written()) {
            host.resetInterpolation(node);
        }
    }
}
