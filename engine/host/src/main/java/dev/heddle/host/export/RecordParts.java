package dev.heddle.host.export;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a user's record apart and puts one together. What goes wrong is an {@link IllegalArgumentException}. */
final class RecordParts {
    private RecordParts() {}

    static @Nullable Object[] valuesOf(Record record) {
        RecordComponent[] components = record.getClass().getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        try {
            for (int index = 0; index < values.length; index++) {
                values[index] =
                        open(components[index].getAccessor(), record.getClass()).invoke(record);
            }
        } catch (ReflectiveOperationException thrown) {
            throw failure(thrown);
        }
        return values;
    }

    static Function<@Nullable Object[], Record> constructorOf(Class<? extends Record> type) {
        Class<?>[] parameters = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        Constructor<? extends Record> constructor;
        try {
            constructor = open(type.getDeclaredConstructor(parameters), type);
        } catch (NoSuchMethodException thrown) {
            throw failure(thrown);
        }
        return values -> {
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException thrown) {
                throw failure(thrown);
            }
        };
    }

    private static <T extends AccessibleObject> T open(T member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException("its module hides it. Add \"opens " + type.getPackageName()
                    + " to dev.heddle.core, dev.heddle.host;\"");
        }
        return member;
    }

    private static IllegalArgumentException failure(ReflectiveOperationException thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? requireNonNull(thrown.getCause()) : thrown;
        if (cause instanceof Error error) {
            throw error;
        }
        return new IllegalArgumentException("the record refuses, with " + cause, cause);
    }
}
