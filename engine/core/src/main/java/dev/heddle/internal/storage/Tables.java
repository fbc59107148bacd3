package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A world's tables, in the order of their creation. */
public final class Tables {
    private final ComponentTypes types;
    private Map<BitSet, Table> bySignature = new HashMap<>();
    private Table[] byIndex = {};
    private int count;
    private long trims;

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

    /** How often tables have been dropped and renumbered, by a trim or a restore. */
    public long trims() {
        return trims;
    }

    /** Shrinks each table and drops the empty ones. The rest keep their order. */
    void trim(Locations locations) {
        Arrays.stream(byIndex, 0, count).forEach(Table::trim);
        Table[] kept = Arrays.stream(byIndex, 0, count)
                .filter(table -> table.size() > 0)
                .toArray(Table[]::new);
        prepare(kept).run();
        for (int index = 0; index < count; index++) {
            Table table = kept[index];
            for (int row = 0; table.index != index && row < table.size(); row++) {
                locations.move(table.idAt(row), index, row);
            }
            table.index = index;
        }
    }

    /** Returns what replaces all the tables, which cannot fail. */
    Runnable prepare(Table[] others) {
        Map<BitSet, Table> othersBySignature = new HashMap<>();
        Arrays.stream(others).forEach(table -> othersBySignature.put(table.signature, table));
        return () -> {
            bySignature = othersBySignature;
            byIndex = others;
            count = others.length;
            trims++;
        };
    }
}
