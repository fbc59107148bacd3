package dev.heddle.prefab;

import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The component through which an instance reads the data that its prefab {@linkplain Prefab#sharing shares}. A snapshot
 * holds only the prefab's name, so a restored instance reads the data of the program that restores it. It is immutable,
 * and any thread may use it.
 */
public final class InstanceOf {
    private final String prefab;

    /** Checksums leave out transient fields, and so go by the name as snapshots do. */
    final transient Map<Class<?>, Object> data;

    InstanceOf(String prefab, Map<Class<?>, Object> data) {
        this.prefab = prefab;
        this.data = Map.copyOf(data);
    }

    /** The prefab's name. */
    public String prefab() {
        return prefab;
    }

    /**
     * The shared value of exactly this class.
     *
     * @throws NoSuchElementException if the prefab shares none
     */
    public <T> T shared(Class<T> type) {
        Object value = data.get(type);
        if (value == null) {
            throw new NoSuchElementException("The prefab " + Words.quote(prefab) + " shares no " + Keys.nameOf(type)
                    + ". Add one with sharing.");
        }
        return type.cast(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InstanceOf instance && prefab.equals(instance.prefab) && data.equals(instance.data);
    }

    @Override
    public int hashCode() {
        return prefab.hashCode();
    }

    @Override
    public String toString() {
        return "InstanceOf[" + prefab + "]";
    }
}
