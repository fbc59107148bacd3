package dev.heddle.internal.storage;

import dev.heddle.internal.column.Layout;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.Set;

/** Refuses an index on a type whose values could change in place, or are not compared by their contents. */
public final class Indexable {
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
        if (Leaves.isLeafOr(ValueType.Trait.IMMUTABLE, type) || !seen.add(type)) {
            return;
        }
        if (type.isRecord()) {
            requireMatchingHashCode(type);
            for (RecordComponent field : RecordType.of(type).components) {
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

    private void requireMatchingHashCode(Class<?> record) {
        if (!Types.isGenerated(record, "equals", Object.class) && Types.isGenerated(record, "hashCode")) {
            throw refusal(Keys.nameOf(record) + " overrides equals but not hashCode. Override both, or neither");
        }
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(name + " cannot be indexed: " + reason + ".");
    }
}
