package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.schema.RecordType;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What sort of value a {@link Frozen} is, by names alone.
 *
 * @param fields a record's fields, and empty for any other kind
 * @param container what the type names; null for another kind, or an unknown container
 */
public record Form(
        Kind kind,
        String type,
        List<Field> fields,
        @Nullable Container container) {
    private static final ClassCache<Form> OF_RECORDS = new ClassCache<>(type -> {
        RecordType record = RecordType.of(type);
        record.requireOpen();
        return new Form(
                Kind.RECORD,
                type.getName(),
                record.components.stream()
                        .map(each ->
                                new Field(each.getName(), each.getGenericType().getTypeName()))
                        .toList());
    });

    /** What a value's type and parts are. Files hold the ordinals, which must never change. */
    public enum Kind {
        /** The record's class name; a part for each field. */
        RECORD,
        /** The enum's class name; one part, the constant's name. */
        CONSTANT,
        /** The class name that the codec was added for; one part, the stand-in. */
        CODED,
        /** The name of the primitive type; one part, an array of it, which nobody changes. */
        PRIMITIVES,
        /** The name of the elements' class, with "[]" for each further dimension; the elements. */
        ARRAY,
        /** The enum's class name; the elements. */
        ENUM_SET,
        /** The enum's class name; keys and values in turns. */
        ENUM_MAP,
        /** The name of a {@link Container}; its elements, or its keys and values in turns. */
        CONTAINER,
        /** The name of a {@link View}; one part, the collection behind it. */
        VIEW
    }

    /** A record's field, with its type as {@link Type#getTypeName} writes it. */
    public record Field(String name, String type) {}

    public Form(Kind kind, String type, List<Field> fields) {
        this(kind, type, fields, kind == Kind.CONTAINER ? Container.named(type) : null);
    }

    public Form(Kind kind, String type) {
        this(kind, type, List.of());
    }

    /** The form of a record class. It throws {@link ValueException} if the record cannot be read or built. */
    public static Form ofRecord(Class<?> type) {
        return OF_RECORDS.get(type);
    }
}
