package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.internal.storage.Table;
import java.util.function.Consumer;

/** A run of adjacent rows in one table. */
public final class BatchCursor extends Cursor implements Batch {
    static final Visitor<Consumer<? super Batch>> VISITOR = BatchCursor::visit;

    private final int start;
    private final int end;

    private BatchCursor(TableQuery query, long token, Table table, int start, int end) {
        super(query, token, table);
        this.start = start;
        this.end = end;
    }

    /** A column must be there for all of a batch or for none, so a sparse type may cut the rows into several. */
    private static void visit(
            Consumer<? super Batch> body, TableQuery query, long token, Table table, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = query.filter.presence.endOfLikeRows(table, start, to);
            visitOne(body, query, token, table, start, end);
        }
    }

    private static void visitOne(
            Consumer<? super Batch> body, TableQuery query, long token, Table table, int start, int end) {
        BatchCursor batch = new BatchCursor(query, token, table, start, end);
        try {
            body.accept(batch);
        } catch (Throwable thrown) {
            if (!AccessToken.hasAny(token, AccessToken.OWN)
                    || !query.context().faults().parallelBatchFailed(thrown, table, start)) {
                throw thrown;
            }
        } finally {
            batch.token = AccessToken.ENDED;
        }
    }

    @Override
    public int start() {
        requireLive();
        return start;
    }

    @Override
    public int end() {
        requireLive();
        return end;
    }

    @Override
    public int number() {
        requireLive();
        if (AccessToken.hasAny(token, AccessToken.OWN)) {
            return query.parallelRows.batchOf(table, start);
        }
        int number = 0;
        for (Table earlier : query.matched.get()) {
            number += earlier.index() < table.index() && earlier.size() > 0 ? 1 : 0;
        }
        return number;
    }

    @Override
    public Entity entity(int index) {
        requireLive();
        return Entity.fromBits(table.idAt(checked(index)));
    }

    public int checked(int index) {
        if (index < start || index >= end) {
            throw new IndexOutOfBoundsException("Index " + index + " is outside the batch, which runs from " + start
                    + " up to " + end + ". Loop from start() to end().");
        }
        return index;
    }
}
