package dev.heddle.internal.system;

import dev.heddle.World;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.run.AppContext;
import java.util.function.Consumer;

/** Counts the kinds of the commands that have been recorded, for the profiler's advice. */
final class CommandCounter implements CommandSink {
    private long spawns;
    private long moves;
    private long withValues;

    private CommandCounter() {}

    /** Called by the driver while no system is running. */
    static CommandKinds count(AppContext app) {
        CommandCounter counter = new CommandCounter();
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
        moves++;
        withValues++;
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        moves++;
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
    public void abandon(long id) {}

    @Override
    public void despawn(long id) {}

    @Override
    public void removeResource(Class<?> type) {}

    @Override
    public void closeApp() {}

    @Override
    public void failed(String origin, Throwable thrown) {}
}
