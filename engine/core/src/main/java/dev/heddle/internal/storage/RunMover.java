package dev.heddle.internal.storage;

import dev.heddle.internal.storage.ChangeList.Kind;

/**
 * Applies a run of like inserts or removals on the driver alone. It settles the ids and rows of each table's entities
 * in order, and then moves their values column by column. That is about half the work of {@link BulkChanges}, which
 * pays for moves only when threads share it.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals never leave a list.
final class RunMover {
    /** Shorter runs are not worth the setup. */
    private static final int SHORTEST = 8;

    private final Storage storage;
    private final RouteFinder finder;
    private final Scratch scratch;

    RunMover(Storage storage, RouteFinder finder, Scratch scratch) {
        this.storage = storage;
        this.finder = finder;
        this.scratch = scratch;
    }

    /** Applies the commands of a run from its start, up to one that it must leave, and returns their number. */
    int apply(ChangeList list, int from, int to) {
        Kind kind = list.kindOf(from);
        if (kind != Kind.INSERT && kind != Kind.REMOVE) {
            return 0;
        }
        int end = from + 1;
        for (int most = Math.min(to, from + ChangeWindow.PIECE);
                end < most && list.repeatedKindOf(end) == kind.ordinal(); ) {
            end++;
        }
        int next = from;
        for (int count = 1; end - from >= SHORTEST && next < end && count > 0; next += count) {
            Table table = storage.tableOf(list.idOf(next));
            Transition way = table == null ? null : finder.create(list, next, table);
            count = way == null
                    ? 0
                    : way.target != table
                            ? move(list, next, end, way)
                            : way.touchesNoValue ? mark(list, next, end, way) : 0;
        }
        return next - from;
    }

    /** Handles the commands from one on for as long as their entities are in one table, and counts them. */
    private int move(ChangeList list, int first, int end, Transition way) {
        int most = Math.min(end - first, way.source.size());
        way.reserve(most);
        int last = way.source.size() - 1;
        int firstRow = way.target.size();
        int[] rows = scratch.from;
        int count = 0;
        for (; count < most; count++) {
            long id = list.idOf(first + count);
            long address = storage.addressOf(id);
            if (RowAddress.table(address) != way.source.index) {
                break;
            }
            rows[count] = RowAddress.row(address);
            way.markArrival(storage.moveEntity(id, RowAddress.row(address), way), storage.now.value);
        }
        way.departures.first.takeOutAll(rows, count, last, firstRow);
        if (way.writesValues) {
            for (int index = 0; index < count; index++) {
                scratch.values[index] = list.firstValueOf(first + index);
                scratch.rows[index] = firstRow + index;
            }
            way.arrivals.first.writeAll(list.values(), scratch.values, 0, scratch.rows, count);
        }
        return count;
    }

    private int mark(ChangeList list, int first, int end, Transition way) {
        int count = 0;
        for (; first + count < end; count++) {
            long address = storage.addressOf(list.idOf(first + count));
            if (RowAddress.table(address) != way.source.index) {
                break;
            }
            scratch.rows[count] = RowAddress.row(address);
        }
        way.markArrivals(scratch.rows, count, storage.now.value);
        return count;
    }
}
