package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.Command.Verb;
import dev.heddle.model.ModelWorld.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** What one body or condition sees of the model. Every loop goes row by row. */
final class ModelHandles implements Handles {
    private final ModelWorld world;
    private final List<Command> recorded;
    private long lastRun;

    ModelHandles(ModelWorld world, List<Command> recorded) {
        this.world = world;
        this.recorded = recorded;
    }

    /** Ends a run. Nothing up to now is news any more, its own writes included. */
    void ran() {
        lastRun = world.now;
    }

    @Override
    public Rows query(QuerySpec spec) {
        return new ModelRows(spec);
    }

    @Override
    public Resource resource(Kind kind, boolean writes) {
        return new Resource() {
            @Override
            public Sighting look() {
                Cell cell = world.resources.get(kind);
                boolean removed = world.resourceRemovals.getOrDefault(kind, 0L) > lastRun;
                return new Sighting(cell == null ? null : cell.value(), isAdded(cell), isChanged(cell), removed);
            }

            @Override
            public void set(Object value) {
                world.write(world.resources, kind, value);
            }
        };
    }

    @Override
    public Consumer<Command> commands() {
        return recorded::add;
    }

    @Override
    public Function<Command, Entity> spawner() {
        return spawn -> {
            Entity id = world.nextId();
            recorded.add(new Command(Verb.SPAWN_WITH_ID, id, spawn.kinds(), spawn.seed()));
            return id;
        };
    }

    private boolean isAdded(Cell cell) {
        return cell != null && cell.addedAt() > lastRun;
    }

    private boolean isChanged(Cell cell) {
        return cell != null && cell.changedAt() > lastRun;
    }

    private final class ModelRows implements Rows {
        private final QuerySpec spec;

        ModelRows(QuerySpec spec) {
            this.spec = spec;
        }

        @Override
        public int count() {
            return visit(Style.FOR_EACH, row -> 0).size();
        }

        @Override
        public Cursor get(Entity entity) {
            Map<Kind, Cell> cells = world.componentsOf(entity);
            boolean matches = cells != null
                    && spec.admits(cells.keySet())
                    && spec.added().stream().allMatch(kind -> isAdded(cells.get(kind)))
                    && (spec.changed().isEmpty()
                            || spec.changed().stream().anyMatch(kind -> isChanged(cells.get(kind))));
            return matches ? new ModelCursor(entity, cells) : null;
        }

        @Override
        public List<Long> visit(Style style, ToLongFunction<Cursor> body) {
            List<Long> results = new ArrayList<>();
            for (Entity entity : world.inOrder()) {
                Cursor row = get(entity);
                if (row != null) {
                    results.add(body.applyAsLong(row));
                }
            }
            if (style == Style.PARALLEL) {
                Collections.sort(results);
            }
            return results;
        }
    }

    private final class ModelCursor implements Cursor {
        private final Entity entity;
        private final Map<Kind, Cell> cells;

        ModelCursor(Entity entity, Map<Kind, Cell> cells) {
            this.entity = entity;
            this.cells = cells;
        }

        @Override
        public Entity entity() {
            return entity;
        }

        @Override
        public Object get(Kind kind) {
            return cells.containsKey(kind) ? cells.get(kind).value() : null;
        }

        @Override
        public void set(Kind kind, Object value) {
            world.write(cells, kind, value);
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
            recorded.add(command);
        }
    }
}
