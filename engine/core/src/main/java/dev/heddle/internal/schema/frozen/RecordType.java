package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one record class is taken apart and put together. It is immutable, and shared by all worlds. */
public final class RecordType {
    private static final ClassCache<RecordType> KNOWN = new ClassCache<>(RecordType::new);

    public final Form form;
    final Class<?> type;

    /** Whether its constructor is known to give back what it is given. */
    final boolean rebuildsUnchanged;

    private final RecordComponent[] components;
    private final List<String> names;
    private final Constructor<?> constructor;

    /** The fields, since an accessor may alter its value; or the accessors, where a module hides only the fields. */
    private final List<AccessibleObject> readers = new ArrayList<>();

    private RecordType(Class<?> type) {
        this.type = type;
        components = type.getRecordComponents();
        names = Arrays.stream(components)
                .map(component -> Keys.nameOf(type) + "." + component.getName())
                .toList();
        form = new Form(
                Form.Kind.RECORD,
                type.getName(),
                Arrays.stream(components)
                        .map(component -> new Form.Field(
                                component.getName(), component.getGenericType().getTypeName()))
                        .toList());
        try {
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            for (RecordComponent component : components) {
                Field field = type.getDeclaredField(component.getName());
                readers.add(field.trySetAccessible() ? field : component.getAccessor());
            }
        } catch (ReflectiveOperationException odd) {
            throw new ValueException(
                    "the record " + type.getName() + " is not as a compiler writes one. Add a codec for it", odd);
        }
        if (!constructor.trySetAccessible() || !readers.stream().allMatch(AccessibleObject::trySetAccessible)) {
            throw new ValueException("the module of " + type.getName() + " hides it. Add 'opens "
                    + type.getPackageName() + " to dev.heddle.core;', or a codec");
        }
        rebuildsUnchanged = Layout.rebuildsUnchanged(type);
    }

    public static RecordType of(Class<?> type) {
        return KNOWN.get(type);
    }

    public Type typeOf(int field) {
        return components[field].getGenericType();
    }

    /** As in "Inventory.items". */
    public String nameOf(int field) {
        return names.get(field);
    }

    @Nullable
    Object[] fieldsOf(Object record) {
        Object[] values = new Object[components.length];
        try {
            for (int index = 0; index < values.length; index++) {
                values[index] = readers.get(index) instanceof Field field
                        ? field.get(record)
                        : ((Method) readers.get(index)).invoke(record);
            }
        } catch (ReflectiveOperationException thrown) {
            throw new ValueException(
                    "an accessor of " + type.getName() + " threw " + thrown.getCause(), thrown.getCause());
        }
        return values;
    }

    Object build(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException thrown) {
            if (thrown.getCause() instanceof VirtualMachineError fatal) {
                throw fatal;
            }
            throw new ValueException(
                    "the constructor of " + type.getName() + " refuses the saved values with " + thrown.getCause(),
                    thrown.getCause());
        }
    }
}
