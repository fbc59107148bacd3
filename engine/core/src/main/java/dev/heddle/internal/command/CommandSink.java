package dev.heddle.internal.command;

import dev.heddle.World;
import java.util.function.Consumer;

/** What commands are replayed into. Components and types come as a stretch of the buffer's own array. */
public interface CommandSink {
    void spawn(Object[] components, int from, int count);

    /** Only a system's own buffer holds a reserved id. */
    default void spawnReserved(long id, Object[] components, int from, int count) {
        throw new IllegalStateException("These commands hold no reserved id.");
    }

    /** The spawn for which this id was reserved will never be applied. */
    default void abandon(long id) {}

    void despawn(long id);

    void insert(long id, Object[] components, int from, int count);

    void remove(long id, Object[] types, int from, int count);

    void insertResource(Class<?> type, Object resource);

    void removeResource(Class<?> type);

    void trigger(Object event);

    void run(Consumer<World> action);

    void closeApp();

    /** One of an origin's commands threw, and the rest of that run's have been dropped. */
    default void failed(String origin, Throwable thrown) {
        throw new IllegalStateException("Showing commands applies none.", thrown);
    }
}
