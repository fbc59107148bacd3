package dev.heddle.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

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

    /** How often tables have been dropped and renumbered. */
    public long trims() {
        return trims;
    }

    /** Shrinks each table and drops the empty ones. The rest keep their order. */
    void trim(Locations locations) {
        Arrays.stream(byIndex, 0, count).forEach(Table::trim);
        Table[] kept = Arrays.stream(byIndex, 0, count)
                .filter(table -> table.size() > 0)
                .toArray(Table[]::new);
        bySignature = Arrays.stream(kept)
                .collect(Collectors.toMap(table -> table.signature, table -> table, (a, b) -> a, HashMap::new));
        byIndex = kept;
        count = kept.length;
        trims++;
        for (int index = 0; index < count; index++) {
            Table table = kept[index];
            for (int row = 0; table.index != index && row < table.size(); row++) {
                locations.move(table.idAt(row), index, row);
            }
            table.index = index;
        }
    }
}
