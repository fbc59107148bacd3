package dev.heddle.model;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.ReadResource;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Topic;
import dev.heddle.state.States;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Passes a script's calls on to the engine's public API. */
record EngineHandles(SystemSetup system) implements Handles {
    @Override
    public Supplier<AtomicLong> local(String name, long initial) {
        return system.local(name, AtomicLong.class, () -> new AtomicLong(initial))::get;
    }

    @Override
    public Supplier<List<Duration>> time() {
        ReadResource<Time> time = system.readResource(Time.class);
        return () -> List.of(time.get().delta(), time.get().elapsed());
    }

    @Override
    public BooleanSupplier inState(Enum<?> state) {
        return system.testOf(States.in(state));
    }

    @Override
    public Function<Entity, List<Entity>> sources(Kind relation) {
        return system.sources(relation.type())::of;
    }

    @Override
    public Rows query(QuerySpec spec, Style style) {
        return new EngineRows(system, spec, style);
    }

    @Override
    public Resource resource(Kind kind, boolean writes) {
        ReadResource<Object> handle = writes ? system.writeResource(kind.type()) : system.readResource(kind.type());
        return new Resource() {
            @Override
            public Sighting look() {
                return new Sighting(
                        handle.find().orElse(null), handle.isAdded(), handle.isChanged(), handle.isRemoved());
            }

            @Override
            public void set(Object value) {
                ((WriteResource<Object>) handle).set(value);
            }
        };
    }

    @Override
    public Consumer<Command> commands() {
        Commands commands = system.commands();
        return command -> EngineCommands.record(commands, command);
    }

    @Override
    public Function<Command, Entity> spawner() {
        Spawner spawner = system.spawner();
        return command -> spawner.spawn(command.values());
    }

    @Override
    public Consumer<Command> world() {
        World world = system.world();
        return command -> EngineCommands.apply(world, command);
    }

    @Override
    public Reader reader(Topic topic) {
        Class<Object> type = topic.kind().type();
        MessageReader<?> reader = topic.removals() ? system.removed(type) : system.readMessages(type);
        return new Reader() {
            @Override
            public int backlog() {
                return reader.backlog();
            }

            @Override
            public long missed() {
                return reader.missed();
            }

            @Override
            public void forEach(Consumer<Object> body) {
                reader.forEach(body);
            }
        };
    }

    @Override
    public BiConsumer<Cursor, Object> writer(Kind kind) {
        MessageWriter<Object> writer = system.writeMessages(kind.type());
        return (row, message) -> {
            if (row == null) {
                writer.write(message);
            } else {
                ((EngineCursor) row).write(writer, message);
            }
        };
    }
}
