package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * All of a query's {@link RowTerm}s. Every loop, lookup and count asks it which rows of a matching table to visit, and
 * gets them as runs of adjacent rows. With no terms every row passes, and loops may then take shortcuts.
 */
public final class RowFilter {
    private RowTerm[] terms = {};
    private ComponentType[] reads = {};

    /** It is among the terms once the query has named a sparse type. */
    public final PresenceTerm presence = new PresenceTerm();

    private boolean testsPresence;

    /** Returns the term for sparse types, which the caller is about to extend. */
    PresenceTerm usePresence() {
        if (!testsPresence) {
            testsPresence = true;
            add(presence);
        }
        return presence;
    }

    private boolean testsOnlyPresence() {
        return testsPresence && terms.length == 1;
    }

    /** Whether a write to a component can change which rows pass. */
    boolean readsData() {
        return reads.length > 0;
    }

    public void add(RowTerm term) {
        terms = Stream.concat(Arrays.stream(terms), Stream.of(term)).toArray(RowTerm[]::new);
        reads = Stream.concat(Arrays.stream(reads), term.reads().stream()).toArray(ComponentType[]::new);
    }

    public boolean isEmpty() {
        return terms.length == 0;
    }

    void requireReadableIn(RunContext context) {
        for (ComponentType type : reads) {
            context.requireSafeOnOtherRow(type, false);
        }
    }

    public boolean passes(Table table, int row) {
        for (RowTerm term : terms) {
            if (!term.passes(table, row)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The first row from {@code from} that passes, or {@code to}. The terms take turns at skipping, until all agree.
     */
    int firstMatch(Table table, int from, int to) {
        int row = from;
        for (int index = 0, agreed = 0;
                agreed < terms.length && row < to;
                index = index + 1 < terms.length ? index + 1 : 0) {
            int next = terms[index].firstMatch(table, row, to);
            agreed = next == row ? agreed + 1 : 1;
            row = next;
        }
        return row;
    }

    /** The row after the run that starts at a passing row, or {@code to} if the run gets that far. */
    int endOfRun(Table table, int start, int to) {
        if (testsOnlyPresence()) {
            return presence.firstMiss(table, start, to);
        }
        int end = isEmpty() ? to : start + 1;
        while (end < to && passes(table, end)) {
            end++;
        }
        return end;
    }

    int count(Table table) {
        if (testsOnlyPresence()) {
            return presence.count(table, 0, table.size());
        }
        int count = 0;
        int size = table.size();
        for (int start = firstMatch(table, 0, size), end; start < size; start = firstMatch(table, end, size)) {
            end = endOfRun(table, start, size);
            count += end - start;
        }
        return count;
    }

    /** Visits each run of passing rows in a stretch of a table, and returns the number of those rows. */
    <B> int visitRuns(Visitor<B> visitor, B body, TableQuery query, long token, Table table, int from, int to) {
        if (testsOnlyPresence() && visitor instanceof RowLoop loop) {
            @SuppressWarnings("unchecked") // A row loop's body is of no other type.
            Consumer<? super Row> rowBody = (Consumer<? super Row>) body;
            return loop.visitPresent(rowBody, query, token, table, from, to);
        }
        int rows = 0;
        for (int start = firstMatch(table, from, to), end; start < to; start = firstMatch(table, end, to)) {
            end = endOfRun(table, start, to);
            visitor.visit(body, query, token, table, start, end);
            rows += end - start;
        }
        return rows;
    }
}
