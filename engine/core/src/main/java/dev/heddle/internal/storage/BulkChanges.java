package dev.heddle.internal.storage;

/**
 * Applies a {@link ChangeRun} with the same result as {@link Storage} gives for its commands one by one. It first
 * settles ids and rows in order, and then moves the values column by column.
 *
 * <p>In between, the columns do not match their tables. So it stops before a command that would run other code or read
 * a value: one with a type that is observed or indexed, or that needs a default.
 */
public final class BulkChanges {
    /** How many of the first commands are done, and how many of those were skipped because their entity is dead. */
    public record Outcome(int done, int skipped) {}

    private static final Outcome NONE = new Outcome(0, 0);

    private final Storage storage;
    private final Locations locations;

    /** The rows that have left one table, each as it was numbered when its turn came. */
    private int[] rows = {};

    BulkChanges(Storage storage, Locations locations) {
        this.storage = storage;
        this.locations = locations;
    }

    public Outcome apply(ChangeRun run) {
        storage.guard.beginChange();
        if (rows.length == 0) {
            rows = new int[ChangeRun.LONGEST];
        }
        Bundle bundle = run.kind() == ChangeRun.Kind.REMOVE
                ? storage.noTypes.plusTypes(run.values(), run.from(), run.count())
                : storage.noTypes.plusComponents(run.values(), run.from(), run.count());
        if (bundle.observed || (run.kind() != ChangeRun.Kind.REMOVE && !bundle.requirements.isEmpty())) {
            return NONE;
        }
        if (run.kind() == ChangeRun.Kind.SPAWN) {
            return bundle.sparse.length == 0 ? spawn(run, bundle) : NONE;
        }
        if (bundle.sparse.length > 0) {
            return bundle.types.length == 1 ? flip(run, bundle.types[0]) : NONE;
        }
        return changeByTable(run, bundle);
    }

    private Outcome spawn(ChangeRun run, Bundle bundle) {
        if (!storage.ids.hasRoomFor(run.length())) {
            return NONE;
        }
        Transition way = bundle.spawning();
        way.reserve(run.length());
        int firstRow = way.target.size();
        write(run, 0, run.length(), bundle, way, firstRow);
        for (int index = 0; index < run.length(); index++) {
            storage.addEntity(storage.ids.reserve(), way.target);
        }
        return new Outcome(run.length(), 0);
    }

    private void write(ChangeRun run, int first, int count, Bundle bundle, Transition way, int firstRow) {
        way.arrivals.first.writeAll(run.values(), run.firstValue(first), run.stride(), firstRow, count);
        for (int index = 0; bundle.tracked && index < bundle.types.length; index++) {
            ComponentType type = bundle.types[index];
            Tracking.stamp(type, way.source.has(type.id), way.target, firstRow, firstRow + count, storage.now.value);
        }
    }

    private Outcome changeByTable(ChangeRun run, Bundle bundle) {
        int done = 0;
        int skipped = 0;
        while (done < run.length()) {
            Table table = storage.tableOf(run.id(done));
            int count = 1;
            if (table == null) {
                skipped++;
            } else if (run.kind() == ChangeRun.Kind.DESPAWN) {
                count = table.observed ? 0 : despawn(run, done, table);
            } else {
                Transition way =
                        run.kind() == ChangeRun.Kind.INSERT ? bundle.insertInto(table) : bundle.removeFrom(table);
                count = way.target == table ? 0 : move(run, done, bundle, way);
            }
            if (count == 0) {
                break;
            }
            done += count;
        }
        return new Outcome(done, skipped);
    }

    /** Handles the commands from an index for as long as their entities are in one table, and counts them. */
    private int despawn(ChangeRun run, int first, Table table) {
        storage.ids.makeRoomToRelease(run.length() - first);
        StoreChain dropping = table.dropping();
        int last = table.size() - 1;
        int count = 0;
        for (; first + count < run.length(); count++) {
            long id = run.id(first + count);
            long address = locations.addressOf(id);
            if (RowAddress.table(address) != table.index) {
                break;
            }
            rows[count] = RowAddress.row(address);
            storage.removeEntity(id, table, RowAddress.row(address));
        }
        dropping.first.takeOutAll(rows, count, last, 0);
        return count;
    }

    /** Returns as {@link #despawn} does. */
    private int move(ChangeRun run, int first, Bundle bundle, Transition way) {
        int most = Math.min(run.length() - first, way.source.size());
        way.reserve(most);
        int last = way.source.size() - 1;
        int firstRow = way.target.size();
        int count = 0;
        for (; count < most; count++) {
            long id = run.id(first + count);
            long address = locations.addressOf(id);
            if (RowAddress.table(address) != way.source.index) {
                break;
            }
            rows[count] = RowAddress.row(address);
            storage.moveEntity(id, RowAddress.row(address), way);
        }
        way.departures.first.takeOutAll(rows, count, last, firstRow);
        if (run.kind() == ChangeRun.Kind.INSERT) {
            write(run, first, count, bundle, way, firstRow);
        }
        return count;
    }

    /** Inserts or removes one sparse type, which moves nothing. */
    private Outcome flip(ChangeRun run, ComponentType type) {
        int skipped = 0;
        for (int done = 0; done < run.length(); ) {
            Table table = storage.tableOf(run.id(done));
            if (table == null) {
                skipped++;
                done++;
            } else {
                int count = findRows(run, done, table);
                if (run.kind() == ChangeRun.Kind.INSERT) {
                    insertSparse(run, done, count, type, table);
                } else {
                    table.sparse[type.id].removeAll(rows, count);
                }
                done += count;
            }
        }
        return new Outcome(run.length(), skipped);
    }

    /** Returns as {@link #despawn} does. */
    private int findRows(ChangeRun run, int first, Table table) {
        int count = 0;
        for (; first + count < run.length(); count++) {
            long address = locations.addressOf(run.id(first + count));
            if (RowAddress.table(address) != table.index) {
                break;
            }
            rows[count] = RowAddress.row(address);
        }
        return count;
    }

    private void insertSparse(ChangeRun run, int first, int count, ComponentType type, Table table) {
        SparseColumn column = table.sparse[type.id];
        column.allocate();
        for (int index = 0; type.isTracked() && index < count; index++) {
            Tracking.stamp(type, column.has(rows[index]), table, rows[index], rows[index] + 1, storage.now.value);
        }
        column.setAll(rows, count, run.values(), run.firstValue(first), run.stride());
    }
}
