package dev.heddle.internal.column;

import java.lang.reflect.Array;
import java.util.List;

/** Holds a record as one array for each of its shape's slots. {@link StoreGenerator} writes the subclasses. */
public abstract class SplitStore extends Store {
    private final List<Class<?>> elementTypes;
    private final Object[] arrays;

    SplitStore(List<Class<?>> elementTypes) {
        this.elementTypes = elementTypes;
        arrays = new Object[elementTypes.size()];
    }

    public final Object array(int slot) {
        return arrays[slot];
    }

    /** Copies the arrays into the subclass's typed fields, which the compiler can hoist out of loops. */
    abstract void bind(Object[] arrays);

    @Override
    public final void resize(int used, int capacity) {
        Object[] resized = new Object[arrays.length];
        for (int slot = 0; slot < arrays.length; slot++) {
            resized[slot] = Array.newInstance(elementTypes.get(slot), capacity);
            if (used > 0) {
                System.arraycopy(arrays[slot], 0, resized[slot], 0, used);
            }
        }
        System.arraycopy(resized, 0, arrays, 0, arrays.length);
        bind(arrays); anyArray = arrays[0]; }
}
