package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.Handles.Cursor;
import dev.heddle.model.ModelWorld.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** One of a script's queries in the model. Every loop goes row by row. */
final class ModelRows implements Handles.Rows {
    private final ModelHandles handles;
    private final ModelApp app;
    private final QuerySpec spec;
    private final Style style;

    /** The writing of a parallel loop's messages, which appear when it ends, and only if it has not failed. */
    private final List<Runnable> heldBack = new ArrayList<>();

    ModelRows(ModelHandles handles, QuerySpec spec, Style style) {
        this.handles = handles;
        this.spec = spec;
        this.style = style;
        app = handles.app;
    }

    @Override
    public int count() {
        return matches().size();
    }

    private List<Entity> matches() {
        return app.world.inOrder().stream()
                .filter(entity -> get(entity) != null)
                .toList();
    }

    private List<Entity> shuffled() {
        List<Entity> order = new ArrayList<>(matches());
        for (int last = 0; last < order.size(); last++) {
            Collections.swap(order, last, (int)
                    Math.multiplyHigh(Hashes.mix(last * Hashes.GAMMA) >>> 1, 2L * (last + 1)));
        }
        return order;
    }

    @Override
    public Cursor get(Entity entity) {
        Map<Kind, Cell> cells = app.world.componentsOf(entity);
        boolean matches = cells != null
                && spec.admits(cells.keySet())
                && spec.added().stream().allMatch(kind -> handles.isAdded(cells.get(kind)))
                && (spec.changed().isEmpty()
                        || spec.changed().stream().anyMatch(kind -> handles.isChanged(cells.get(kind))));
        app.meetIf(!matches && cells != null && cells.containsKey(Kind.DISABLED), Feature.DISABLED_ENTITY_SKIPPED);
        return matches ? new ModelCursor(entity) : null;
    }

    @Override
    public List<Long> visit(ToLongFunction<Cursor> body) {
        List<Long> results = new ArrayList<>();
        boolean failed = false;
        heldBack.clear();
        // With direct access a loop visits only what matched at its start.
        for (Entity entity :
                style == Style.SHUFFLED ? shuffled() : handles.exclusive ? matches() : app.world.inOrder()) {
            Cursor row = get(entity);
            app.meetIf(row == null && handles.exclusive, Feature.DIRECT_CHANGE_HIDES_ROW);
            try {
                if (row != null) {
                    visitRow(row, () -> results.add(body.applyAsLong(row)));
                }
            } catch (PlannedFailure planned) {
                if (!style.isParallel()) {
                    throw planned;
                }
                // A parallel loop visits all its rows even so, or what it writes would depend on timing.
                failed = true;
            }
        }
        if (failed) {
            app.meet(Feature.PARALLEL_LOOP_FAILS);
            throw new PlannedFailure();
        }
        app.meetIf(!heldBack.isEmpty(), Feature.MESSAGE_FROM_PARALLEL_LOOP);
        heldBack.forEach(Runnable::run);
        if (!style.showsOrder()) {
            Collections.sort(results);
        }
        return results;
    }

    private void visitRow(Cursor row, Runnable body) {
        if (style.isBatch() && spec.written().contains(Kind.FLAT) && row.get(Kind.FLAT) != null) {
            // Taking a writable column is a change to the whole batch.
            app.meet(style.isParallel() ? Feature.WRITABLE_COLUMN_IN_PARALLEL : Feature.WRITABLE_COLUMN);
            row.set(Kind.FLAT, row.get(Kind.FLAT));
        }
        app.meetIf(style == Style.INDEXED, Feature.LOOP_OVER_NUMBERS);
        if (style.isBatch() || style == Style.ITERATOR || style == Style.INDEXED) {
            // The engine does not call the body for each row here, so it can neither name one nor skip it.
            body.run();
        } else {
            boolean skipped = handles.system.run.attempt(row.entity(), null, body);
            app.meetIf(skipped && style.isParallel(), Feature.PARALLEL_ROW_SKIPPED);
        }
    }

    final class ModelCursor implements Cursor {
        private final Entity entity;

        ModelCursor(Entity entity) {
            this.entity = entity;
        }

        @Override
        public Entity entity() {
            return entity;
        }

        @Override
        public Object get(Kind kind) {
            return app.world.get(entity, kind);
        }

        @Override
        public void set(Kind kind, Object value) {
            app.world.write(app.world.componentsOf(entity), kind, value);
        }

        @Override
        public boolean setIfDifferent(Kind kind, Object value) {
            boolean differs = !value.equals(get(kind));
            if (differs) {
                set(kind, value);
            }
            return differs;
        }

        @Override
        public void record(Command command) {
            handles.system.run.record(command);
        }

        void publish(Runnable write) {
            if (style.isParallel()) {
                heldBack.add(write);
            } else {
                write.run();
            }
        }
    }
}
