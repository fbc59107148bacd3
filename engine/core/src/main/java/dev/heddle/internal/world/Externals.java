package dev.heddle.internal.world;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** The {@link dev.heddle.External} handles of one app, and what stands between them and their sources. */
public final class Externals {
    /**
     * One handle.
     *
     * @param owner the name of its system or observer
     * @param ordinal how many handles that had asked for before
     */
    public record Key(String owner, int ordinal) {}

    /** Logs what sources give, or takes their place. By default it does neither. */
    public interface Interceptor {
        Interceptor NONE = new Interceptor() {};

        /** Only the holder of the driver lock calls it. A handler may call it again. */
        default <T> void poll(Key key, Class<T> type, Consumer<Consumer<T>> source, Consumer<T> handler) {
            source.accept(handler);
        }

        /** Any thread may call it. */
        default void reportGap(String sentence) {}
    }

    private final List<Key> keys = new ArrayList<>(0);

    public volatile Interceptor interceptor = Interceptor.NONE;

    /** For the thread that builds the app. */
    public Key add(String owner) {
        Key key = new Key(owner, (int)
                keys.stream().filter(other -> other.owner.equals(owner)).count());
        keys.add(key);
        return key;
    }

    /** In the order in which they were added. */
    public List<Key> keys() {
        return Collections.unmodifiableList(keys);
    }
}
