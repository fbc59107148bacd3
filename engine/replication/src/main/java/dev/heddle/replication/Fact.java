package dev.heddle.replication;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that visibility depends on, which one component of an entity tells.
 *
 * @param number its place among a replica's facts
 * @param key gives what matters of the component, or null for a link to nobody
 */
record Fact(int number, Kind kind, Class<?> type, Function<Object, @Nullable Object> key) {
    enum Kind {
        DISABLED,
        HOLDER,
        OWNER,
        GROUP,
        EVERYWHERE,
        FOR_A_RULE
    }

    /** Stands for a null key or a value that was refused, which must differ from a missing component. */
    static final Object NOBODY = new Object();

    Object keyOf(Object component) {
        return Objects.requireNonNullElse(key.apply(component), NOBODY);
    }
}
