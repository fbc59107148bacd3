package dev.heddle.internal.column;

import java.lang.reflect.Array;
import java.util.Arrays;

/** Holds a record as one array for each of its shape's slots. {@link StoreGenerator} writes the subclasses. */
public abstract class SplitStore extends Store {
    private static final Object[] NO_ARRAYS = {};

    private final Flattening flattening;

    /** By slot. It is empty until the store has a capacity. */
    public Object[] arrays = NO_ARRAYS;

    SplitStore(Flattening flattening) {
        this.flattening = flattening;
    }

    public final Object array(int slot) {
        return arrays[slot];
    }

    /** Copies the arrays into the subclass's typed fields, which the compiler can hoist out of loops. */
    abstract void bind(Object[] newArrays);

    @Override
    public final void copyRows(int from, int count, Store target, int targetRow) {
        for (int slot = 0; slot < arrays.length && count > 0; slot++) {
            if (flattening.nullFlags.areInUse() || !flattening.flagSlots.get(slot)) {
                System.arraycopy(arrays[slot], from, ((SplitStore) target).arrays[slot], targetRow, count);
            }
        }
    }

    @Override
    public final void scatter(int from, int count, Store target, int[] places, int firstPlace) {
        for (int slot = 0; slot < arrays.length; slot++) {
            if (flattening.nullFlags.areInUse() || !flattening.flagSlots.get(slot)) {
                scatter(arrays[slot], from, count, ((SplitStore) target).arrays[slot], places, firstPlace);
            }
        }
    }

    private static void scatter(Object source, int from, int count, Object target, int[] places, int first) {
        if (source instanceof float[] values && target instanceof float[] into) {
            for (int index = 0; index < count; index++) {
                into[places[first + index]] = values[from + index];
            }
        } else if (source instanceof double[] values && target instanceof double[] into) {
            for (int index = 0; index < count; index++) {
                into[places[first + index]] = values[from + index];
            }
        } else if (source instanceof int[] values && target instanceof int[] into) {
            for (int index = 0; index < count; index++) {
                into[places[first + index]] = values[from + index];
            }
        } else if (source instanceof long[] values && target instanceof long[] into) {
            for (int index = 0; index < count; index++) {
                into[places[first + index]] = values[from + index];
            }
        } else {
            for (int index = 0; index < count; index++) {
                System.arraycopy(source, from + index, target, places[first + index], 1);
            }
        }
    }

    @Override
    public final void clearRows(int from, int to) {
        for (Object array : arrays) {
            if (array instanceof Object[] references) {
                Arrays.fill(references, from, to, null);
            }
        }
    }

    @Override
    public final void resize(int used, int capacity) {
        Object[] resized = new Object[flattening.elementTypes().size()];
        for (int slot = 0; slot < resized.length; slot++) {
            resized[slot] = Array.newInstance(flattening.elementTypes().get(slot), capacity);
            if (used > 0) {
                System.arraycopy(arrays[slot], 0, resized[slot], 0, used);
            }
        }
        use(resized);
    }

    /** Takes these arrays, one for each slot and all of one length, as its own. */
    public final void adopt(Object[] filled) {
        if (flattening.flagSlots.stream().anyMatch(slot -> anyIsSet((boolean[]) filled[slot]))) {
            flattening.nullFlags.use();
        }
        use(filled);
    }

    private static boolean anyIsSet(boolean[] flags) {
        for (boolean flag : flags) {
            if (flag) {
                return true;
            }
        }
        return false;
    }

    private void use(Object[] newArrays) {
        bind(newArrays);
        arrays = newArrays;
        anyArray = newArrays[0];
    }
}
