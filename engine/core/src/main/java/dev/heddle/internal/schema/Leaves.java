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
        return value == null || TYPES.contains(value.getClass());
    }

    /** Whether a type is a primitive, an enum or a leaf, or else has a trait in the table of value types. */
    public static boolean isLeafOr(ValueType.Trait trait, Class<?> type) {
        return type.isPrimitive() || type.isEnum() || TYPES.contains(type) || ValueType.has(type, trait);
    }
}
