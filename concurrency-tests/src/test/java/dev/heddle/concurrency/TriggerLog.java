package dev.heddle.concurrency;

import dev.heddle.World;
import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.BulkReplay;
import dev.heddle.internal.command.Cascade;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.storage.Storage;
import dev.heddle.scheduler.WorkerGroup;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Writes down the events that replayed commands trigger. Any other command counts as a failure. */
final class TriggerLog implements CommandSink {
    private static final Storage UNUSED = new Storage();
    private static final WorkerGroup ALONE = new WorkerGroup();

    private final StringJoiner log = new StringJoiner(" ").setEmptyValue("nothing");

    /** Applies a backlog as the end of a stage does. */
    void replay(Backlog backlog) {
        backlog.sortAbove(0);
        backlog.scheduleAbove(0);
        backlog.replayAbove(0, this);
    }

    @Override
    public String toString() {
        return log.toString();
    }

    @Override
    public void trigger(Object event) {
        log.add(String.valueOf(event));
    }

    @Override
    public void failed(String origin, Throwable thrown) {
        log.add(thrown.getClass().getSimpleName());
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void spawnReserved(long id, Object[] components, int from, int count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void abandon(long id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void despawn(long id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void insertResource(Class<?> type, Object resource) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void removeResource(Class<?> type) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void run(Consumer<World> action) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void closeApp() {
        throw new UnsupportedOperationException();
    }

    /** A backlog for a few triggers, which never reach its storage or its threads. */
    static Backlog backlogOf(CommandExchange exchange) {
        return new Backlog(exchange, new Cascade(), new BulkReplay(UNUSED, ALONE, skipped -> {}));
    }
}
