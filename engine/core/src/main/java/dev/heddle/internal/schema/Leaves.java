package dev.heddle.internal.schema;

import dev.heddle.Entity;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that have no parts and cannot change, so that each is its own copy. Files have a tag for each type. */
public final class Leaves {
    public static final Set<Class<?>> TYPES = Set.of(
            String.class,
            Entity.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class);

    private Leaves() {}

    public static boolean isLeaf(@Nullable Object value) {
        // A snapshot asks this of every field, and these tests are several times as quick as a look into the set.
        return value == null
                || value instanceof String
                || value instanceof Entity
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Float
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof Byte
                || value instanceof Short
                || value instanceof Character;
    }

    /** Whether a type is a primitive, an enum or a leaf, or else has a trait in the table of value types. */
    public static boolean isLeafOr(ValueType.Trait trait, Class<?> type) {
        return type.isPrimitive() || type.isEnum() || TYPES.contains(type) || ValueType.has(type, trait);
    }
}
