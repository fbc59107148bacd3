package dev.heddle.internal.column;

import java.lang.reflect.Array;
import java.util.List;

/** Holds a record as one array for each of its shape's slots. {@link StoreGenerator} writes the subclasses. */
public abstract class SplitStore extends Store {
    private final List<Class<?>> elementTypes;

    SplitStore(List<Class<?>> elementTypes) {
        this.elementTypes = elementTypes;
    }

    public abstract Object array(int slot);

    /** Copies the arrays into the subclass's typed fields, which the compiler can hoist out of loops. */
    abstract void bind(Object[] arrays);

    @Override
    public final void resize(int used, int capacity) {
        Object[] resized = new Object[elementTypes.size()];
        for (int slot = 0; slot < resized.length; slot++) {
            resized[slot] = Array.newInstance(elementTypes.get(slot), capacity);
            if (used > 0) {
                System.arraycopy(array(slot), 0, resized[slot], 0, used);
            }
        }
        adopt(resized);
    }

    /** Takes these arrays, one for each slot and all of one length, as its own. */
    public final void adopt(Object[] arrays) {
        bind(arrays);
        anyArray = arrays[0];
    }
}
