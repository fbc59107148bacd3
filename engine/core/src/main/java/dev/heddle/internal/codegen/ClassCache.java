package dev.heddle.internal.codegen;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A thread-safe value per class that keeps no class loader alive: neither the key's nor Heddle's own.
 *
 * <p>A {@link ClassValue} hangs the value on the key, which would let a long-lived class such as {@code String} pin
 * Heddle's loader. Keys that outlive Heddle therefore go in an ordinary map.
 */
public final class ClassCache<V> {
    private final Function<Class<?>, V> compute;
    private final Map<Class<?>, V> longLived = new ConcurrentHashMap<>();
    private final ClassValue<Optional<V>> others = new ClassValue<>() {
        @Override
        protected Optional<V> computeValue(Class<?> type) {
            return outlives(type, ClassCache.class) ? Optional.empty() : Optional.of(compute.apply(type));
        }
    };

    public ClassCache(Function<Class<?>, V> compute) {
        this.compute = compute;
    }

    public V get(Class<?> type) {
        Optional<V> value = others.get(type);
        return value.isPresent() ? value.get() : getLongLived(type);
    }

    private V getLongLived(Class<?> type) {
        V known = longLived.get(type);
        if (known != null) {
            return known;
        }
        V computed = compute.apply(type);
        return Objects.requireNonNullElse(longLived.putIfAbsent(type, computed), computed);
    }

    /** Whether a value that is kept for the key may refer to a class without pinning that class's loader. */
    public static boolean livesAsLong(Class<?> type, Class<?> key) {
        return type.getClassLoader() == key.getClassLoader() || outlives(type, key);
    }

    private static boolean outlives(Class<?> type, Class<?> other) {
        ClassLoader loader = other.getClassLoader();
        while (loader != null) {
            loader = loader.getParent();
            if (loader == type.getClassLoader()) {
                return true;
            }
        }
        return false;
    }
}
