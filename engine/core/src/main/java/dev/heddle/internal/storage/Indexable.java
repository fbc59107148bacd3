package dev.heddle.internal.storage;

import dev.heddle.internal.column.Layout;
import dev.heddle.internal.snapshot.frozen.Frozen;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** Refuses an index on a type whose values could change in place, or are not compared by their contents. */
public final class Indexable {
    private static final Set<Class<?>> VALUES = Set.of(
            UUID.class,
            BigInteger.class,
            BigDecimal.class,
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class);

    private final String name;
    private final Set<Class<?>> seen = new HashSet<>();

    private Indexable(Class<?> component) {
        name = Keys.nameOf(component);
    }

    /** Returns the type, if it can be indexed. */
    public static Class<?> require(Class<?> type) {
        Keys.requireComponentType(type);
        Indexable check = new Indexable(type);
        if (Layout.of(type).isTag()) {
            throw check.refusal("it is a tag, which has no value to look up. Use a query with(...) it instead");
        }
        check.requireValue(type, check.name);
        return type;
    }

    private void requireValue(Class<?> type, String path) {
        if (type.isPrimitive()
                || type.isEnum()
                || Frozen.isLeafType(type)
                || VALUES.contains(type)
                || !seen.add(type)) {
            return;
        }
        if (type.isRecord()) {
            requireMatchingHashCode(type);
            for (RecordComponent field : type.getRecordComponents()) {
                requireValue(field.getType(), path + "." + field.getName());
            }
        } else if (type.isInterface() && type.isSealed()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                requireValue(permitted, path);
            }
        } else {
            throw refusal((path.equals(name) ? "it" : path + ", of type " + Keys.nameOf(type) + ",")
                    + " is not known to be immutable and compared by value, so it could change without the index"
                    + " noticing. Index a record of primitives, strings, enums, entities, UUIDs or other such records");
        }
    }

    /** The methods that the compiler writes for a record are final. */
    private void requireMatchingHashCode(Class<?> record) {
        try {
            if (!Modifier.isFinal(record.getMethod("equals", Object.class).getModifiers())
                    && Modifier.isFinal(record.getMethod("hashCode").getModifiers())) {
                throw refusal(Keys.nameOf(record) + " overrides equals but not hashCode. Override both, or neither");
            }
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError("Every class has equals and hashCode", impossible);
        }
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(name + " cannot be indexed: " + reason + ".");
    }
}
