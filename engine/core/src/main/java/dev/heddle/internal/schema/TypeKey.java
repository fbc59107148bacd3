package dev.heddle.internal.schema;

/**
 * A component or resource type as a value. It is saved as the type's name, and follows its renaming. Files hold this
 * class by its name.
 */
public final class TypeKey {
    public final Class<?> type;

    public TypeKey(Class<?> type) {
        this.type = type;
    }
}
