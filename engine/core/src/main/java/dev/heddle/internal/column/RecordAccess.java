package dev.heddle.internal.column;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A record's constructor and accessors, with reference types erased so that generated code need not name them. */
public record RecordAccess(MethodHandle constructor, List<MethodHandle> accessors) {
    static RecordAccess of(Class<?> type) throws NotSplittable {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            if (!constructor.trySetAccessible()) {
                throw hidden(type);
            }
            List<MethodHandle> accessors = new ArrayList<>();
            for (RecordComponent component : components) {
                Method accessor = component.getAccessor();
                if (!accessor.trySetAccessible()) {
                    throw hidden(type);
                }
                accessors.add(erase(MethodHandles.lookup().unreflect(accessor)));
            }
            return new RecordAccess(erase(MethodHandles.lookup().unreflectConstructor(constructor)), accessors);
        } catch (ReflectiveOperationException | IllegalArgumentException unusable) {
            throw new NotSplittable("its constructor cannot be called: " + unusable);
        }
    }

    private static MethodHandle erase(MethodHandle handle) {
        return handle.asFixedArity().asType(handle.type().erase());
    }

    private static NotSplittable hidden(Class<?> type) {
        return new NotSplittable("its module hides it; add 'opens " + type.getPackageName()
                + " to dev.heddle.core;' to the module-info.java of "
                + type.getModule().getName());
    }
}
