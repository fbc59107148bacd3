package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Topic;
import dev.heddle.model.Command.Verb;
import dev.heddle.model.ModelWorld.Cell;
import dev.heddle.model.ModelWorld.Moment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What one body or condition sees of the model. */
final class ModelHandles implements Handles {
    final ModelApp app;
    final ModelSystem system;
    boolean exclusive;

    private final ModelWorld world;
    private long lastRunBegan;

    ModelHandles(ModelApp app, ModelSystem system) {
        this.app = app;
        this.system = system;
        world = app.world;
    }

    /** Runs the code that holds these handles. Changes then count from this run, even if it throws. */
    boolean use(BooleanSupplier code) {
        long began = world.now.began();
        try {
            return code.getAsBoolean();
        } finally {
            lastRunBegan = began;
        }
    }

    boolean isAdded(Cell cell) {
        return cell != null && cell.addedAt().isNewsSince(lastRunBegan);
    }

    boolean isChanged(Cell cell) {
        return cell != null && cell.changedAt().isNewsSince(lastRunBegan);
    }

    @Override
    public Supplier<AtomicLong> local(String name, long initial) {
        AtomicLong value = new AtomicLong(initial);
        return () -> value;
    }

    @Override
    public Supplier<List<Duration>> time() {
        return () -> app.clock.readIn(app.stage);
    }

    @Override
    public BooleanSupplier inState(Enum<?> state) {
        return () -> app.states.isIn(state);
    }

    @Override
    public Function<Entity, List<Entity>> sources(Kind relation) {
        return target -> app.relations.sourcesOf(relation, target);
    }

    @Override
    public Rows query(QuerySpec spec, Style style) {
        return new ModelRows(this, spec, style);
    }

    @Override
    public Resource resource(Kind kind, boolean writes) {
        return new Resource() {
            @Override
            public Sighting look() {
                Cell cell = world.resources.get(kind);
                Moment removal = world.resourceRemovals.get(kind);
                boolean removed = removal != null && removal.isNewsSince(lastRunBegan);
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
        return command -> system.run.record(command);
    }

    @Override
    public Function<Command, Entity> spawner() {
        return spawn -> {
            Entity id = world.nextId();
            system.run.record(new Command(Verb.SPAWN_WITH_ID, id, spawn.kinds(), spawn.seed()));
            return id;
        };
    }

    @Override
    public Consumer<Command> world() {
        exclusive = true;
        return command -> {
            long runsBefore = app.commands.observerRuns;
            app.commands.applyDirectly(command);
            app.meetIf(app.commands.observerRuns > runsBefore, Feature.EXCLUSIVE_SYSTEM_SETS_OFF_OBSERVER);
        };
    }

    @Override
    public Reader reader(Topic topic) {
        return app.messages.addReader(topic, system);
    }

    @Override
    public BiConsumer<Cursor, Object> writer(Kind kind) {
        return (row, message) -> {
            Runnable write = () -> app.messages.write(new Topic(kind, false), message);
            if (row == null) {
                write.run();
            } else {
                ((ModelRows.ModelCursor) row).publish(write);
            }
        };
    }
}
