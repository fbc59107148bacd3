package dev.heddle.internal.system;

import dev.heddle.World;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.storage.ComponentTypes;
import dev.heddle.internal.types.Keys;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Counts the kinds of the commands that have been recorded, for the profiler's advice. */
final class CommandCounter implements CommandSink {
    private final ComponentTypes types;
    private long spawns;
    private long moves;
    private long withValues;

    private CommandCounter(ComponentTypes types) {
        this.types = types;
    }

    /** Called by the driver while no system is running. */
    static CommandKinds count(AppContext app) {
        CommandCounter counter = new CommandCounter(app.storage().types);
        for (int lane = 0; lane < app.workers().lanes(); lane++) {
            app.exchange().buffer(lane).showTo(counter);
        }
        return new CommandKinds(counter.spawns, counter.moves, counter.withValues);
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        spawns++;
        withValues++;
    }

    @Override
    public void spawnReserved(long id, Object[] components, int from, int count) {
        spawn(components, from, count);
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        countMove(Arrays.stream(components, from, from + count).map(Keys::of));
        withValues++;
    }

    @Override
    public void remove(long id, Object[] keys, int from, int count) {
        countMove(Arrays.stream(keys, from, from + count).map(key -> (Class<?>) key));
    }

    private void countMove(Stream<Class<?>> keys) {
        if (!keys.map(types::find).allMatch(type -> type != null && type.sparse)) {
            moves++;
        }
    }

    @Override
    public void insertResource(Class<?> type, Object resource) {
        withValues++;
    }

    @Override
    public void trigger(Object event) {
        withValues++;
    }

    @Override
    public void run(Consumer<World> action) {
        withValues++;
    }

    @Override
    public void despawn(long id) {}

    @Override
    public void removeResource(Class<?> type) {}

    @Override
    public void closeApp() {}
}
