package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.RowTicks;
import dev.heddle.internal.storage.Table;
import java.util.Arrays;
import java.util.List;

/**
 * A query's {@code added} and {@code changed} terms. It finds the runs of adjacent rows that pass all of them, and
 * skips whole blocks in which nothing is new. With no terms, every row passes.
 */
final class ChangeFilter {
    /** Passes a row if any of the types was added, or changed, since the last run. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Term(ComponentType[] types, boolean added) {
        RowTicks ticksOf(ComponentType type, Table table) {
            return added ? table.ticks.added(type.id) : table.ticks.changed(type.id);
        }
    }

    private final LastRun lastRun;
    private Term[] terms = {};

    ChangeFilter(LastRun lastRun) {
        this.lastRun = lastRun;
    }

    void add(List<ComponentType> types, boolean added) {
        types.forEach(added ? ComponentType::watchAdditions : ComponentType::watchChanges);
        terms = Arrays.copyOf(terms, terms.length + 1);
        terms[terms.length - 1] = new Term(types.toArray(ComponentType[]::new), added);
    }

    boolean isEmpty() {
        return terms.length == 0;
    }

    /** Testing a tick is a read, which a parallel loop that writes the type forbids for other rows. */
    void requireReadableIn(Scope scope) {
        for (Term term : terms) {
            for (ComponentType type : term.types) {
                scope.requireSafeOnOtherRow(type, false);
            }
        }
    }

    /** The first row from {@code from} that passes, or {@code to} if none before that does. */
    int firstMatch(Table table, int from, int to) {
        if (isEmpty()) {
            return from;
        }
        for (int row = skipBlocks(table, from, to); row < to; ) {
            int blockEnd = Math.min(to, RowTicks.endOfBlock(row));
            if (passes(table, row, true)) {
                for (row = skipRows(table, row, blockEnd); row < blockEnd; row = skipRows(table, row + 1, blockEnd)) {
                    if (passes(table, row, false)) {
                        return row;
                    }
                }
            }
            row = skipBlocks(table, blockEnd, to);
        }
        return to;
    }

    /** The usual term names one type, whose blocks a tight loop can skip. */
    private int skipBlocks(Table table, int from, int to) {
        int row = from;
        for (Term term : terms) {
            if (term.types.length == 1 && row < to) {
                row = term.ticksOf(term.types[0], table).skipBlocksUpTo(lastRun.began(), row, to);
            }
        }
        return row;
    }

    /** The same for the rows of a block, of which a few scattered changes leave most as they were. */
    private int skipRows(Table table, int from, int to) {
        int row = from;
        for (Term term : terms) {
            if (term.types.length == 1) {
                row = term.ticksOf(term.types[0], table).skipRowsUpTo(lastRun.began(), row, to);
            }
        }
        return row;
    }

    /** The row after the run that starts at a passing row, or {@code to} if the run gets that far. */
    int endOfRun(Table table, int start, int to) {
        int end = isEmpty() ? to : start + 1;
        while (end < to && passes(table, end, false)) {
            end++;
        }
        return end;
    }

    boolean passes(Table table, int row) {
        return passes(table, row, false);
    }

    int count(Table table) {
        if (isEmpty()) {
            return table.size();
        }
        int count = 0;
        for (int row = firstMatch(table, 0, table.size());
                row < table.size();
                row = firstMatch(table, row + 1, table.size())) {
            count++;
        }
        return count;
    }

    /** Visits each run of passing rows in a stretch of a table, and returns the number of those rows. */
    <B> int visitRuns(Visitor<B> visitor, B body, TableQuery query, long pass, Table table, int from, int to) {
        int rows = 0;
        for (int start = firstMatch(table, from, to), end; start < to; start = firstMatch(table, end, to)) {
            end = endOfRun(table, start, to);
            visitor.visit(body, query, pass, table, start, end);
            rows += end - start;
        }
        return rows;
    }

    private boolean passes(Table table, int row, boolean wholeBlock) {
        for (Term term : terms) {
            if (!passes(term, table, row, wholeBlock)) {
                return false;
            }
        }
        return true;
    }

    private boolean passes(Term term, Table table, int row, boolean wholeBlock) {
        for (ComponentType type : term.types) {
            if (table.has(type.id)) {
                RowTicks ticks = term.ticksOf(type, table);
                if (wholeBlock ? ticks.blockMayBeAfter(row, lastRun.began()) : lastRun.isNews(ticks.at(row))) {
                    return true;
                }
            }
        }
        return false;
    }
}
