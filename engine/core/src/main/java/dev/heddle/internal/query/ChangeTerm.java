package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.RowTicks;
import dev.heddle.internal.storage.Table;
import java.util.List;

/** Passes a row if any of some types was added, or else changed, since the system's last run. */
final class ChangeTerm implements RowTerm {
    private final List<ComponentType> reads;
    private final ComponentType[] types;
    private final boolean added;
    private final LastRun lastRun;

    ChangeTerm(List<ComponentType> types, boolean added, LastRun lastRun) {
        reads = types;
        this.types = types.toArray(ComponentType[]::new);
        this.added = added;
        this.lastRun = lastRun;
        types.forEach(added ? ComponentType::watchAdditions : ComponentType::watchChanges);
    }

    @Override
    public List<ComponentType> reads() {
        return reads;
    }

    @Override
    public boolean passes(Table table, int row) {
        for (ComponentType type : types) {
            if (table.has(type, row) && lastRun.isNews(ticksOf(type, table).at(row))) {
                return true;
            }
        }
        return false;
    }

    /** It skips whole blocks in which nothing is new. The usual term names one type, for which tight loops do that. */
    @Override
    public int firstMatch(Table table, int from, int to) {
        RowTicks only = types.length == 1 ? ticksOf(types[0], table) : null;
        long since = lastRun.began();
        for (int row = from; row < to; ) {
            row = only == null ? row : only.skipBlocksUpTo(since, row, to);
            int blockEnd = Math.min(to, RowTicks.endOfBlock(row));
            if (only != null || blockMayHaveNews(table, row)) {
                for (; row < blockEnd; row++) {
                    row = only == null ? row : only.skipRowsUpTo(since, row, blockEnd);
                    if (row < blockEnd && passes(table, row)) {
                        return row;
                    }
                }
            }
            row = blockEnd;
        }
        return to;
    }

    private boolean blockMayHaveNews(Table table, int row) {
        for (ComponentType type : types) {
            if (table.has(type.id) && ticksOf(type, table).blockMayBeAfter(row, lastRun.began())) {
                return true;
            }
        }
        return false;
    }

    private RowTicks ticksOf(ComponentType type, Table table) {
        return added ? table.ticks.added(type.id) : table.ticks.changed(type.id);
    }
}
