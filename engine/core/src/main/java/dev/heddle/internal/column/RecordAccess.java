package dev.heddle.internal.column;

import dev.heddle.internal.schema.NotSplittable;
import dev.heddle.internal.schema.RebuildCheck;
import dev.heddle.internal.schema.RecordType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** A record's constructor and accessors, with reference types erased so that generated code need not name them. */
public record RecordAccess(MethodHandle constructor, List<MethodHandle> accessors, boolean isPure) {
    /** Throws unless the record can be taken apart and built again unchanged. */
    static RecordAccess of(Class<?> type) throws NotSplittable {
        RecordType record = RecordType.of(type);
        Constructor<?> constructor = record.constructor();
        if (constructor == null) {
            throw new NotSplittable("its module hides it; add 'opens " + type.getPackageName()
                    + " to dev.heddle.core;' to the module-info.java of "
                    + type.getModule().getName());
        }
        try {
            List<MethodHandle> accessors = new ArrayList<>();
            for (RecordComponent component : record.components) {
                component.getAccessor().trySetAccessible();
                accessors.add(erase(MethodHandles.lookup().unreflect(component.getAccessor())));
            }
            MethodHandle build = erase(MethodHandles.lookup().unreflectConstructor(constructor));
            return new RecordAccess(build, accessors, RebuildCheck.require(record));
        } catch (IllegalAccessException | IllegalArgumentException unusable) {
            throw new NotSplittable("its constructor cannot be called: " + unusable);
        }
    }

    private static MethodHandle erase(MethodHandle handle) {
        return handle.asFixedArity().asType(handle.type().erase());
    }
}
