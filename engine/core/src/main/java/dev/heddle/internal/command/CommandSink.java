package dev.heddle.internal.command;

import dev.heddle.World;
import java.util.function.Consumer;

/** What commands are replayed into. Components and types come as a stretch of the buffer's own array. */
public interface CommandSink {
    void spawn(Object[] components, int from, int count);

    void spawnReserved(long id, Object[] components, int from, int count);

    /** The spawn for which this id was reserved will never be applied. */
    void abandon(long id);

    void despawn(long id);

    void insert(long id, Object[] components, int from, int count);

    void remove(long id, Object[] types, int from, int count);

    void insertResource(Class<?> type, Object resource);

    void removeResource(Class<?> type);

    void trigger(Object event);

    void run(Consumer<World> action);

    void closeApp();

    /** One of an origin's commands threw, and the rest of that run's have been dropped. */
    void failed(String origin, Throwable thrown);
}
