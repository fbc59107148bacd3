package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Table;
import java.util.function.Consumer;

/**
 * A row loop in random order. It shuffles a copy of the ids, and looks each up at its turn, so it survives structural
 * changes.
 */
final class ShuffledWalk {
    private final TableQuery query;
    private final long[] ids;

    ShuffledWalk(TableQuery query, long seed) {
        this.query = query;
        ids = new long[query.count()];
        int filled = 0;
        for (Table table : query.matched.get()) {
            int size = table.size();
            for (int start = query.filter.firstMatch(table, 0, size), end;
                    start < size;
                    start = query.filter.firstMatch(table, end, size)) {
                end = query.filter.endOfRun(table, start, size);
                for (int row = start; row < end; row++, filled++) {
                    // Fisher and Yates's shuffle, inside out. Scaling 63 bits leaves no bias that any run could show.
                    int place =
                            (int) Math.multiplyHigh(Hashes.mix(seed + filled * Hashes.GAMMA) >>> 1, 2L * (filled + 1));
                    ids[filled] = ids[place];
                    ids[place] = table.idAt(row);
                }
            }
        }
    }

    void visitAll(RunContext context, Consumer<? super Row> body) {
        context.countRows(ids.length);
        CommandBuffer commands = context.bufferOfThisThread();
        PlainRow row = query.rowAt(context, Table.NONE, 0, IdAllocator.NONE);
        try {
            for (long id : ids) {
                long address = query.storage.addressOf(id);
                Table table = query.matched.current().at(address);
                if (table == Table.NONE || !query.filter.passes(table, RowAddress.row(address))) {
                    continue;
                }
                row.moveTo(id, table, RowAddress.row(address));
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
            row.token = AccessToken.ENDED;
        }
    }
}
