package dev.heddle.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one reader of a record class: what its fields are, and how it is taken apart and built. Any thread may use it.
 */
public final class RecordType {
    private static final ClassCache<RecordType> KNOWN = new ClassCache<>(RecordType::new);

    public final Class<?> type;
    public final List<RecordComponent> components;

    /** Values are read from the fields, since an accessor may alter them, unless a module hides only the fields. */
    private final List<Field> fields = new ArrayList<>();

    private final boolean areFieldsOpen;

    /** Null for a class file that no compiler would write. */
    private final @Nullable Constructor<?> constructor;

    private final boolean isOpen;

    // Only saving needs these, so they are worked out on first use. Threads that race get equal results.
    private volatile @Nullable List<String> names;
    private volatile @Nullable Boolean rebuildsUnchanged;

    private RecordType(Class<?> type) {
        this.type = type;
        components = List.of(type.getRecordComponents());
        Class<?>[] parameters = new Class<?>[components.size()];
        Constructor<?> canonical;
        try {
            for (RecordComponent component : components) {
                parameters[fields.size()] = component.getType();
                fields.add(type.getDeclaredField(component.getName()));
            }
            canonical = type.getDeclaredConstructor(parameters);
        } catch (ReflectiveOperationException odd) {
            canonical = null;
        }
        constructor = canonical;
        isOpen = canonical != null && canonical.trySetAccessible();
        boolean open = true;
        for (Field field : fields) {
            open &= field.trySetAccessible();
        }
        areFieldsOpen = open;
    }

    public static RecordType of(Class<?> type) {
        return KNOWN.get(type);
    }

    public List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    public Type typeOf(int field) {
        return components.get(field).getGenericType();
    }

    /** As in "Inventory.items". */
    public String nameOf(int field) {
        if (names == null) {
            names = components.stream()
                    .map(each -> Keys.nameOf(type) + "." + each.getName())
                    .toList();
        }
        return names.get(field);
    }

    /** The canonical constructor, or null if Heddle may not call it. */
    public @Nullable Constructor<?> constructor() {
        return isOpen ? constructor : null;
    }

    /** Throws unless the record can be read and built. */
    public void requireOpen() {
        if (!isOpen) {
            throw new ValueException(
                    constructor == null
                            ? "the record " + type.getName() + " is not as a compiler writes one. Add a codec for it"
                            : "the module of " + type.getName() + " hides it. Add 'opens " + type.getPackageName()
                                    + " to dev.heddle.core;', or a codec");
        }
    }

    /** Whether its constructor and accessors are known to give back what they are given. */
    public boolean rebuildsUnchanged() {
        if (rebuildsUnchanged == null) {
            try {
                RebuildCheck.require(this);
                rebuildsUnchanged = true;
            } catch (NotSplittable unknown) {
                rebuildsUnchanged = false;
            }
        }
        return rebuildsUnchanged;
    }

    public @Nullable Object[] valuesOf(Object record) {
        @Nullable Object[] values = new Object[components.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = valueOf(record, index);
        }
        return values;
    }

    public @Nullable Object valueOf(Object record, int field) {
        try {
            return areFieldsOpen
                    ? fields.get(field).get(record)
                    : components.get(field).getAccessor().invoke(record);
        } catch (ReflectiveOperationException thrown) {
            throw new ValueException(
                    "an accessor of " + type.getName() + " threw " + thrown.getCause(), thrown.getCause());
        }
    }

    public Object build(@Nullable Object[] values) {
        try {
            return requireNonNull(constructor).newInstance(values);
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
