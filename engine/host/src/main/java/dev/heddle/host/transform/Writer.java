package dev.heddle.host.transform;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.External;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Failures;
import dev.heddle.host.internal.NodeIndex;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The system that sends entities' moves to their nodes. Only the host knows which arrive, so a log has those. */
final class Writer<N> implements Runnable {
    /** Logs hold these records by their names and those of their fields. */
    private sealed interface Outcome {}

    /** The node has the axes that differed from the shadow, or else the whole transform. */
    private record Written(Entity entity, boolean whole) implements Outcome {}

    private record Teleported(Entity entity) implements Outcome {}

    private record Failed() implements Outcome {}

    /** The shadow that a {@link Written} leads to, and the row that gets it. */
    private record NewShadow(Write<Shadow> handle, Row row, Shadow value) {}

    private final TransformHost<N> host;
    private final Positions<N> positions;
    private final External<Outcome> external;
    private final Rows jumpers;
    private final Rows movers;
    private final Rows newcomers;
    private final Rows allButJumpers;
    private final WriteResource<Positions.Restored> restored;
    private final Commands commands;
    private final Failures failures = new Failures();
    private final Consumer<Consumer<Outcome>> writeAll = this::writeAll;
    private final Consumer<Outcome> take = this::take;

    /** Takes the outcomes of the poll that is running. */
    private Consumer<Outcome> outcomes = outcome -> {};

    /**
     * Passes from {@link #move} to the handler what a replay must work out from the entity alone. Reading a transform
     * and a shadow from their columns a second time would cost nearly as much as the write.
     */
    private @Nullable NewShadow prepared;

    Writer(SystemSetup system, TransformHost<N> host, Positions<N> positions) {
        this.host = host;
        this.positions = positions;
        NodeIndex.declareHostAccess(system);
        external = system.external(Outcome.class);
        jumpers = new Rows(system.query().includeDisabled().with(Teleport.class), this::jump);
        movers = new Rows(
                system.query().includeDisabled().without(Teleport.class).changed(Transform.class), this::move);
        // An entity that had a transform before it had a node is ahead of that node without any change.
        newcomers = new Rows(
                system.query().includeDisabled().without(Teleport.class).added(Shadow.class), this::move);
        allButJumpers = new Rows(system.query().includeDisabled().without(Teleport.class), this::move);
        restored = system.writeResource(Positions.Restored.class);
        commands = system.commands();
    }

    @Override
    public void run() {
        failures.clear();
        restored.get().forget();
        external.poll(writeAll, take);
    }

    private void writeAll(Consumer<Outcome> poll) {
        outcomes = poll;
        positions.noteDriver();
        jumpers.writeEach();
        if (positions.areBehind) {
            allButJumpers.writeEach();
        } else {
            movers.writeEach();
            newcomers.writeEach();
        }
        positions.areBehind = !failures.isEmpty();
        if (!failures.isEmpty()) {
            outcomes.accept(new Failed());
        }
    }

    private void jump(Rows rows, Row row) {
        Entity entity = row.entity();
        N node = NodeIndex.cast(rows.reference.get(row).node());
        if (host.isAlive(node)) {
            host.setTransform(node, rows.transform.get(row));
            outcomes.accept(new Written(entity, /* whole= */ true));
            host.resetInterpolation(node);
        }
        outcomes.accept(new Teleported(entity));
    }

    private void move(Rows rows, Row row) {
        Transform ours = rows.transform.get(row);
        Shadow known = rows.shadow.get(row);
        if (Merge.agree(ours, known.transform())) {
            return;
        }
        N node = NodeIndex.cast(rows.reference.get(row).node());
        Transform theirs = host.isAlive(node) ? host.transformOf(node) : null;
        if (theirs == null) {
            return;
        }
        host.setTransform(node, Merge.movesOf(ours, known.transform(), theirs));
        prepared = new NewShadow(rows.shadow, row, afterMove(ours, known));
        try {
            outcomes.accept(new Written(row.entity(), /* whole= */ false));
        } finally {
            prepared = null;
        }
        if (!known.written()) {
            host.resetInterpolation(node);
        }
    }

    private void take(Outcome outcome) {
        if (outcome instanceof Written written) {
            NewShadow shadow = prepared != null ? prepared : workOut(written);
            shadow.handle.set(shadow.row, shadow.value);
        } else if (outcome instanceof Teleported teleported) {
            commands.remove(teleported.entity, Teleport.class);
        } else {
            // As the last command, since a body that throws would drop the removals of the teleports that are done.
            commands.run(world -> {
                failures.rethrow();
                throw new IllegalStateException("When this was recorded, the host threw as a transform was written.");
            });
        }
    }

    private NewShadow workOut(Written written) {
        Rows rows = written.whole ? jumpers : allButJumpers;
        Row row = requireNonNull(rows.query.get(written.entity));
        Transform ours = rows.transform.get(row);
        return new NewShadow(
                rows.shadow, row, written.whole ? new Shadow(ours, true) : afterMove(ours, rows.shadow.get(row)));
    }

    private static Shadow afterMove(Transform ours, Shadow known) {
        return new Shadow(Merge.movesOf(ours, known.transform(), known.transform()), true);
    }

    /** A query, its handles, and the way in which its rows are written. */
    private final class Rows {
        final Query query;
        final Read<NodeRef> reference;
        final Read<Transform> transform;
        final Write<Shadow> shadow;
        private final Consumer<Row> writeRow;

        Rows(Query query, BiConsumer<Rows, Row> write) {
            this.query = query;
            reference = query.read(NodeRef.class);
            transform = query.read(Transform.class);
            shadow = query.write(Shadow.class);
            writeRow = failures.guard(row -> write.accept(this, row));
        }

        void writeEach() {
            query.forEach(writeRow);
        }
    }
}
