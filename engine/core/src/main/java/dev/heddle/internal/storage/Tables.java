package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A world's tables, in the order of their creation. */
public final class Tables {
    private final ComponentTypes types;
    private final Map<BitSet, Table> bySignature = new HashMap<>();
    private Table[] byIndex = {};
    private int count;

    Tables(ComponentTypes types) {
        this.types = types;
    }

    public int count() {
        return count;
    }

    public Table get(int index) {
        return byIndex[index];
    }

    /** Finds or creates a table. It may keep the signature, which must not change afterwards. */
    Table with(BitSet signature) {
        Table table = bySignature.get(signature);
        if (table == null) {
            table = new Table(count, signature, types);
            if (count == byIndex.length) {
                byIndex = Arrays.copyOf(byIndex, Capacity.atLeast(count + 1));
            }
            bySignature.put(signature, table);
            byIndex[count++] = table;
        }
        return table;
    }
}
