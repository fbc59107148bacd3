package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.EarlierRows;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A row loop that survives structural changes. It walks the tables until it is frozen, just before the first change;
 * then it copies the remaining ids, and looks each one up when its turn comes.
 */
public final class TrackedWalk implements Iterator<Row> {
    private static final long NONE = IdAllocator.NONE;

    private final TableQuery query;
    private final Table[] tables;
    private final PlainRow row;
    private int tableIndex;
    private int next;
    private long @Nullable [] frozen;

    /** Where the ids after the frozen ones come from, if those are not all. */
    private @Nullable EarlierRows rest;

    TrackedWalk(TableQuery query, RunContext context, Table[] tables) {
        this.query = query;
        this.tables = tables;
        row = query.rowAt(context, Table.NONE, 0, NONE);
    }

    /**
     * A walk for an iterator. Nobody says when one is abandoned, so it cannot wait to be told of the first change. Nor
     * should it copy all the ids, since many loops want only the first. Only a filter on changes or on a sparse type
     * needs that, because a later write or insert could make a row pass it.
     */
    public static TrackedWalk forIterator(TableQuery query, RunContext context, Table[] tables) {
        TrackedWalk walk = new TrackedWalk(query, context, tables);
        if (query.filter.isEmpty()) {
            walk.rest = new EarlierRows(tables);
            walk.frozen = walk.rest.next();
        } else {
            walk.freeze();
        }
        return walk;
    }

    void freeze() {
        LongStream.Builder remaining = LongStream.builder();
        for (long id = peek(); id != NONE; id = peek()) {
            remaining.add(id);
            next++;
        }
        frozen = remaining.build().toArray();
        next = 0;
    }

    /** Skips to the next entity to visit, without consuming it. */
    private long peek() {
        while (frozen != null) {
            for (; next < frozen.length; next++) {
                if (query.matches(frozen[next])) {
                    return frozen[next];
                }
            }
            if (rest == null || frozen.length == 0) {
                return NONE;
            }
            frozen = rest.next();
            next = 0;
        }
        for (; tableIndex < tables.length; tableIndex++) {
            Table table = tables[tableIndex];
            next = query.filter.firstMatch(table, next, table.size());
            if (next < table.size()) {
                return table.idAt(next);
            }
            next = 0;
        }
        return NONE;
    }

    @Override
    public boolean hasNext() {
        query.context();
        if (peek() != NONE) {
            return true;
        }
        end();
        return false;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw FilteredRowIterator.exhausted();
        }
        row.moveTo(peek());
        next++;
        return row;
    }

    void visitAll(RunContext context, Consumer<? super Row> body) {
        CommandBuffer commands = context.bufferOfThisThread();
        try {
            for (long id = peek(); id != NONE; id = peek()) {
                row.moveTo(id);
                next++;
                int firstCommand = commands.size();
                try {
                    body.accept(row);
                } catch (Throwable thrown) {
                    if (!context.faults().itemFailed(thrown, Entity.fromBits(id), null, firstCommand)) {
                        throw thrown;
                    }
                }
            }
        } finally {
            end();
        }
    }

    private void end() {
        row.token = AccessToken.ENDED;
    }
}
