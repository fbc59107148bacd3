package dev.heddle.internal.storage;

import static dev.heddle.internal.storage.ChangeWindow.NO_ROW;
import static dev.heddle.internal.storage.ChangeWindow.commandOf;
import static dev.heddle.internal.storage.ChangeWindow.fillerOf;
import static dev.heddle.internal.storage.ChangeWindow.isSubject;
import static dev.heddle.internal.storage.ChangeWindow.subjectOf;

import dev.heddle.internal.storage.ChangeWindow.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The one serial step of {@link BulkChanges}: it gives out ids and rows in the total order. It also moves ticks and
 * sparse components, whose rows share words that threads would race for. No other value moves yet.
 *
 * <p>It keeps its notes in the tables' own columns of ids, which costs no memory. Where a row has been touched, a
 * <em>note</em> replaces the id. It says which mover is in that row now, and which mover the row's first occupant has
 * become. A note has a bit set that no id's slot has. {@link ValueMover} puts ids back.
 */
final class RowPlanner {
    private static final long NOTE = 1L << 31;
    private static final long OCCUPANT = NOTE - 1;

    // What a row's first occupant is, if it is no mover.
    private static final int UNMOVED = -1;

    /** It is even, as a subject is. */
    private static final int DESPAWNED = -2;

    /** An iterator's history is ended by a copy of the table's ids, which is worth it for this many rows a command. */
    private static final int IDS_COPIED_PER_COMMAND = 16;

    private final Storage storage;
    private final ChangeWindow window;
    private final RouteFinder finder;
    private final Scratch scratch;
    private final List<Table> touched = new ArrayList<>();

    /** Counts windows. */
    private long serial;

    /** How many commands had a dead subject. */
    int skipped;

    /** Whether any subject takes values along from a row. */
    boolean anyCarried;

    /** Whether any subject has left a row. */
    boolean anyLeft;

    /** Whether any subject has a row to be written. */
    boolean anyArrived;

    RowPlanner(Storage storage, ChangeWindow window, RouteFinder finder, Scratch scratch) {
        this.scratch = scratch;
        this.storage = storage;
        this.window = window;
        this.finder = finder;
    }

    /** Plans as many of the window's first commands as it can, and cuts off the rest. */
    void plan() {
        serial++;
        skipped = 0;
        anyCarried = false;
        anyLeft = false;
        anyArrived = false;
        for (int index = 0; index < window.pieceCount; index++) {
            Piece piece = window.pieces.get(index);
            int end = plan(piece);
            if (end < piece.end) {
                window.cutAt(end);
            }
        }
    }

    private int plan(Piece piece) {
        int command = piece.start;
        try {
            storage.ids.makeRoomToRelease(piece.end - piece.start);
            Arrays.fill(window.rows, subjectOf(piece.start), subjectOf(piece.end), NO_ROW);
            piece.despawns = false;
            while (command < piece.end && storage.ids.hasRoomFor(piece.end - command)) {
                int next = planUsual(piece, command);
                if (next == command && (next = markInPlace(piece, command)) == command) {
                    if (!plan(piece, command)) {
                        break;
                    }
                    next++;
                }
                command = next;
            }
        } catch (OutOfMemoryError full) {
            // A command allocates before it changes anything. By itself it fails again, with the tables whole.
        }
        return command;
    }

    /**
     * Plans commands for as long as they need no preparation, and returns the next. It does what {@link #plan(Piece,
     * int)} would, in a loop that allocates nothing. Every nanosecond here is one that no thread can share, so the
     * commonest runs have tighter loops still.
     */
    private int planUsual(Piece piece, int from) {
        long[] routes = window.routes;
        Transition[] transitions = finder.transitions;
        int spawned = 0;
        int command = from;
        for (int end = piece.end; command < end; command++) {
            long route = routes[command];
            int number = Route.transition(route);
            if (number < 0 || number >= transitions.length) {
                break;
            }
            Transition way = transitions[number];
            Table source = way.source;
            Table target = way.target;
            if (way.preparedFor != serial
                    || (way.hasTicksOrSparse && !way.isSparseAllocated())
                    || (target != Table.NONE && !target.hasRoomForPlan())) {
                break;
            }
            Table only = source == Table.NONE ? target : target == Table.NONE ? source : null;
            if (only != null && !only.hasTicksOrSparse) {
                int next = planSpawnsAndDespawns(piece, command, only, way);
                if (next > command) {
                    command = next - 1;
                    continue;
                }
            }
            if (source == Table.NONE) {
                if (!hasLocation(piece, command, Route.row(route))) {
                    break;
                }
                takeId(piece, command, Route.row(route));
                spawned++;
                arrive(command, way, target.size++);
                continue;
            }
            if (target != Table.NONE
                    && !way.hasTicksOrSparse
                    && !way.needsMarks
                    && command + 1 < end
                    && Route.areAlike(routes[command + 1], route)) {
                int next = planMoves(command, end, source, target);
                if (next == command) {
                    break;
                }
                command = next - 1;
                continue;
            }
            int firstRow = Route.row(route);
            long cell = source.ids[firstRow];
            int row = takeRow(cell, firstRow);
            if (row == NO_ROW) {
                break;
            }
            int fate = DESPAWNED;
            if (target == Table.NONE) {
                storage.ids.release((cell & NOTE) == 0 ? cell : piece.list.idOf(command + piece.shift));
                spawned--;
                piece.despawns = true;
            } else {
                fate = subjectOf(command);
                carry(command, way, row);
            }
            source.ids[firstRow] = withFirstOccupant(cell, fate);
            leave(command, source, row);
        }
        storage.entityCount += spawned;
        return command;
    }

    /** Plans a run of moves between two tables that have no ticks and no sparse types. */
    private int planMoves(int from, int to, Table source, Table target) {
        long[] routes = window.routes;
        int[] rows = window.rows;
        long[] sourceIds = source.ids;
        long[] targetIds = target.ids;
        int last = source.size - 1;
        int arrival = target.size;
        int spare = target.spareRows;
        int end = Math.min(to, from + (targetIds.length - target.firstSpareRow() - spare) / 2);
        int command = from;
        for (long alike = routes[from]; command < end && Route.areAlike(routes[command], alike); command++, last--) {
            int firstRow = Route.row(routes[command]);
            long cell = sourceIds[firstRow];
            int row = takeRow(cell, firstRow);
            if (row == NO_ROW) {
                break;
            }
            window.spareRows[command] = spare++;
            rows[subjectOf(command)] = arrival;
            noteOccupant(targetIds, arrival++, subjectOf(command));
            sourceIds[firstRow] = withFirstOccupant(cell, subjectOf(command));
            fill(command, sourceIds, row, last);
        }
        source.size = last + 1;
        target.size = arrival;
        target.spareRows = spare;
        return command;
    }

    /** Plans one such table's despawns, mixed in any way with spawns of one bundle into it. */
    private int planSpawnsAndDespawns(Piece piece, int from, Table table, Transition first) {
        long[] routes = window.routes;
        int[] rows = window.rows;
        long[] ids = table.ids;
        IdAllocator allocator = storage.ids;
        long despawn = table.despawning != null && table.despawning.preparedFor == serial
                ? Route.of(table.despawning.number, 0)
                : Route.STOP;
        long spawn = first.target == table ? Route.of(first.number, 0) : Route.STOP;
        int size = table.size;
        int most = ids.length - table.spareRows - 1;
        int command = from;
        for (int end = piece.end; command < end; command++) {
            long route = routes[command];
            if (!Route.leadsAnywhere(route)) {
                break;
            }
            if (route == spawn && size < most && storage.locations.isInArray(allocator.next())) {
                window.ids[command] = allocator.reserve();
                rows[subjectOf(command)] = size;
                noteOccupant(ids, size++, subjectOf(command));
            } else if (Route.areAlike(route, despawn)) {
                int firstRow = Route.row(route);
                long cell = ids[firstRow];
                int row = takeRow(cell, firstRow);
                if (row == NO_ROW) {
                    break;
                }
                allocator.release((cell & NOTE) == 0 ? cell : piece.list.idOf(command + piece.shift));
                ids[firstRow] = withFirstOccupant(cell, DESPAWNED);
                fill(command, ids, row, --size);
                piece.despawns = true;
            } else {
                break;
            }
        }
        storage.entityCount += size - table.size;
        table.size = size;
        return command;
    }

    /** Plans commands that only mark rows of a table in which nothing has moved, and returns the next. */
    private int markInPlace(Piece piece, int from) {
        long[] routes = window.routes;
        long route = routes[from];
        if (!Route.leadsAnywhere(route) || !Route.isNumbered(route)) {
            return from;
        }
        Transition way = finder.transitions[Route.transition(route)];
        if (!way.touchesNoValue || way.source.rowsBeforePlan >= 0) {
            return from;
        }
        int count = 0;
        for (; from + count < piece.end && Route.areAlike(routes[from + count], route); count++) {
            scratch.rows[count] = Route.row(routes[from + count]);
        }
        way.markArrivals(scratch.rows, count, storage.now.value);
        return from + count;
    }

    /** Says whether the command could be planned. */
    private boolean plan(Piece piece, int command) {
        long route = window.routes[command];
        if (!Route.leadsAnywhere(route)) {
            skipped += route == Route.SKIP ? 1 : 0;
            return route != Route.STOP;
        }
        if (!Route.isNumbered(route)) {
            int table = Route.table(route);
            return planAnew(piece, command, table < 0 ? Table.NONE : storage.tables.get(table), Route.row(route));
        }
        Transition way = finder.transitions[Route.transition(route)];
        int row = Route.row(route);
        if (way.source == Table.NONE) {
            return spawn(piece, command, way, row);
        }
        int mover = firstOccupantOf(way.source, row);
        if (mover == DESPAWNED) {
            skipped++;
            window.routes[command] = Route.NOTHING;
            return true;
        }
        return mover != UNMOVED && isSubject(mover)
                ? planAnew(piece, command, way.source, row)
                : change(piece, command, way, way.source, row, mover);
    }

    /** For a command whose transition is new, or whose subject may no longer be in the table where it was found. */
    private boolean planAnew(Piece piece, int command, Table origin, int row) {
        int mover = origin == Table.NONE ? UNMOVED : firstOccupantOf(origin, row);
        if (mover == DESPAWNED) {
            return false;
        }
        boolean follows = mover != UNMOVED && isSubject(mover);
        long earlier = follows ? window.routes[commandOf(mover)] : 0;
        Table table = follows ? finder.transitions[Route.transition(earlier)].target : origin;
        Transition way = finder.create(piece.list, command + piece.shift, table);
        if (way == null) {
            return false;
        }
        window.routes[command] = follows
                ? Route.following(way.number, Route.firstCommand(earlier, commandOf(mover)))
                : Route.of(way.number, row);
        return origin == Table.NONE ? spawn(piece, command, way, row) : change(piece, command, way, origin, row, mover);
    }

    private static int firstOccupantOf(Table table, int row) {
        // In a table that has no notes, this spares a miss of the cache.
        if (table.rowsBeforePlan < 0) {
            return UNMOVED;
        }
        long cell = table.ids[row];
        return (cell & NOTE) == 0 ? UNMOVED : (int) (cell >> Integer.SIZE);
    }

    private boolean spawn(Piece piece, int command, Transition way, int reserved) {
        Table table = way.target;
        if (!hasLocation(piece, command, reserved) || !touch(table)) {
            return false;
        }
        makeRoom(way);
        takeId(piece, command, reserved);
        storage.entityCount++;
        way.preparedFor = serial;
        anyArrived = true;
        arrive(command, way, table.size++);
        return true;
    }

    /**
     * Making room for a spawn's location may run out of memory after its id is taken, so such a spawn goes by itself.
     */
    private boolean hasLocation(Piece piece, int command, int reserved) {
        return storage.locations.isInArray(
                reserved == Route.RESERVED ? piece.list.idOf(command + piece.shift) : storage.ids.next());
    }

    private void takeId(Piece piece, int command, int reserved) {
        window.ids[command] =
                reserved == Route.RESERVED ? piece.list.idOf(command + piece.shift) : storage.ids.reserve();
    }

    /** Plans a despawn, an insert or a removal, whose subject was in some row before the window. */
    private boolean change(Piece piece, int command, Transition way, Table origin, int firstRow, int mover) {
        Table table = way.source;
        int row = mover == UNMOVED ? firstRow : window.rows[mover];
        if (way.touchesNoValue && (mover == UNMOVED || !isSubject(mover))) {
            way.allocateSparse();
            way.markArrival(row, storage.now.value);
            return true;
        }
        if (!touch(table)) {
            return false;
        }
        if (way.target == Table.NONE) {
            long id = mover == UNMOVED ? origin.ids[firstRow] : piece.list.idOf(command + piece.shift);
            storage.ids.release(id);
            storage.entityCount--;
            piece.despawns = true;
            noteFirstOccupant(origin, firstRow, DESPAWNED);
        } else if (touch(way.target)) {
            makeRoom(way);
            noteFirstOccupant(origin, firstRow, subjectOf(command));
            carry(command, way, row);
            anyCarried = true;
            anyArrived = true;
        } else {
            return false;
        }
        if (mover != UNMOVED) {
            window.rows[mover] = NO_ROW;
            if (isSubject(mover)) {
                window.spareRows[commandOf(mover)] = command;
            }
        }
        if (way.target != table) {
            leave(command, table, row);
            anyLeft = true;
            way.preparedFor = serial;
        }
        return true;
    }

    private void carry(int command, Transition way, int row) {
        int newRow = row;
        if (way.target != way.source) {
            newRow = way.target.size++;
            if (way.hasTicksOrSparse) {
                way.copyTicksAndSparse(row, newRow);
            }
        }
        window.spareRows[command] = way.target.spareRows++;
        arrive(command, way, newRow);
    }

    private void arrive(int command, Transition way, int row) {
        window.rows[subjectOf(command)] = row;
        noteOccupant(way.target.ids, row, subjectOf(command));
        way.markArrival(row, storage.now.value);
    }

    private void leave(int command, Table table, int row) {
        int last = --table.size;
        if (table.hasTicksOrSparse) {
            table.takeOutTicksAndSparse(row, last);
        }
        fill(command, table.ids, row, last);
    }

    private void fill(int command, long[] ids, int row, int last) {
        if (row == last) {
            return;
        }
        long cell = ids[last];
        int filler = (int) (cell & OCCUPANT);
        if ((cell & NOTE) == 0) {
            filler = fillerOf(command);
            window.ids[command] = cell;
            window.fillerRows[command] = last;
            ids[last] = withFirstOccupant(cell, filler);
        }
        window.rows[filler] = row;
        noteOccupant(ids, row, filler);
    }

    private static void noteFirstOccupant(Table table, int row, int mover) {
        table.ids[row] = withFirstOccupant(table.ids[row], mover);
    }

    private static long withFirstOccupant(long cell, int mover) {
        return (long) mover << Integer.SIZE | NOTE | (cell & OCCUPANT);
    }

    /**
     * The row that a subject is about to leave, given the cell of its first row. It has none if it was a subject
     * before.
     */
    private int takeRow(long cell, int firstRow) {
        if ((cell & NOTE) == 0) {
            return firstRow;
        }
        int mover = (int) (cell >> Integer.SIZE);
        if (isSubject(mover)) {
            return NO_ROW;
        }
        int row = window.rows[mover];
        window.rows[mover] = NO_ROW;
        return row;
    }

    private static void noteOccupant(long[] ids, int row, int mover) {
        ids[row] = (ids[row] & ~OCCUPANT) | NOTE | mover;
    }

    /** Precedes any note in a table, and says whether it may take notes. */
    private boolean touch(Table table) {
        return table.rowsBeforePlan >= 0 || touchFirst(table);
    }

    private boolean touchFirst(Table table) {
        if (table.hasHistory() && table.size / IDS_COPIED_PER_COMMAND > window.size) {
            return false;
        }
        table.endHistory();
        table.withinItself();
        touched.add(table);
        table.rowsBeforePlan = table.size;
        return true;
    }

    private static void makeRoom(Transition way) {
        way.target.makeRoomForPlan();
        way.allocateSparse();
    }

    /** Follows the moves. It drops the references in the rows that are no longer used. */
    void finish() {
        for (int index = 0; index < touched.size(); index++) {
            Table table = touched.get(index);
            table.clearRows(table.size, table.firstSpareRow() + table.spareRows);
            table.rowsBeforePlan = -1;
            table.spareRows = 0;
        }
        touched.clear();
    }
}
