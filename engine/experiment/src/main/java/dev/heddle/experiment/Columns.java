package dev.heddle.experiment;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a record as the columns of a table. Those of a nested record are named by their path, as
 * {@code position.x} is.
 */
final class Columns<R> {
    /** Its type is boxed. */
    record Column(String name, Class<?> type) {}

    private static final Set<Class<?>> PLAIN = Set.of(
            Boolean.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class, String.class);

    final List<Column> all = new ArrayList<>();
    private final Class<R> type;
    private final Constructor<R> constructor;
    private final List<Method> accessors = new ArrayList<>();

    /** By field. It is null unless the field is a record. */
    private final List<@Nullable Columns<?>> nested = new ArrayList<>();

    Columns(Class<R> type) {
        this(type, "", List.of());
    }

    private Columns(Class<R> type, String prefix, List<Class<?>> outer) {
        this.type = type;
        if (!type.isRecord()) {
            throw new IllegalArgumentException(
                    type.getName() + " is no record. Give a record with a field for each column.");
        }
        List<Class<?>> path =
                Stream.<Class<?>>concat(outer.stream(), Stream.of(type)).toList();
        for (RecordComponent field : type.getRecordComponents()) {
            Class<?> boxed = MethodType.methodType(field.getType()).wrap().returnType();
            String name = prefix + field.getName();
            accessors.add(opened(field.getAccessor()));
            if (boxed.isRecord() && !path.contains(boxed)) {
                Columns<?> inner = new Columns<>(boxed, name + ".", path);
                nested.add(inner);
                all.addAll(inner.all);
            } else if (PLAIN.contains(boxed) || boxed.isEnum()) {
                nested.add(null);
                all.add(new Column(name, boxed));
            } else {
                throw new IllegalArgumentException(
                        "The field " + name + " of " + path.get(0).getSimpleName() + " is a "
                                + field.getType().getSimpleName()
                                + ", which no column can hold. Use numbers, booleans, strings, enums and records of those.");
            }
        }
        try {
            constructor = opened(type.getDeclaredConstructor(
                    accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new)));
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError(type + " has no canonical constructor", impossible);
        }
    }

    private <M extends AccessibleObject> M opened(M member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName() + " is closed to Heddle. Add 'opens "
                    + type.getPackageName() + " to dev.heddle.core, dev.heddle.experiment;' to its module.");
        }
        return member;
    }

    @SuppressWarnings("unchecked") // A record's class is final.
    static <R extends Record> Columns<R> like(R example) {
        return new Columns<>((Class<R>) example.getClass());
    }

    List<String> names() {
        return all.stream().map(Column::name).toList();
    }

    /** One value for each column. A record that is null gives nulls. */
    List<@Nullable Object> valuesOf(@Nullable Object record) {
        List<@Nullable Object> values = new ArrayList<>(all.size());
        try {
            for (int field = 0; field < accessors.size(); field++) {
                Object value = record == null ? null : accessors.get(field).invoke(record);
                Columns<?> inner = nested.get(field);
                if (inner == null) {
                    values.add(value);
                } else {
                    values.addAll(inner.valuesOf(value));
                }
            }
        } catch (ReflectiveOperationException thrown) {
            throw refusal(thrown);
        }
        return values;
    }

    /** Takes one value for each column, and throws {@link IllegalArgumentException} if a constructor refuses them. */
    R make(Iterator<@Nullable Object> values) {
        List<@Nullable Object> fields = new ArrayList<>();
        for (Columns<?> inner : nested) {
            fields.add(inner == null ? values.next() : inner.make(values));
        }
        try {
            return constructor.newInstance(fields.toArray());
        } catch (ReflectiveOperationException thrown) {
            throw refusal(thrown);
        }
    }

    private IllegalArgumentException refusal(ReflectiveOperationException thrown) {
        Throwable cause = Objects.requireNonNullElse(thrown.getCause(), thrown);
        return new IllegalArgumentException(
                Objects.requireNonNullElse(cause.getMessage(), type.getSimpleName() + " threw " + cause), cause);
    }

    /** What is left of a name once letter case, spaces and punctuation do not count. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
