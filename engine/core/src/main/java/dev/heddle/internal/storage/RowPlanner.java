package dev.heddle.internal.storage;

import static dev.heddle.internal.storage.ChangeWindow.NO_ROW;
import static dev.heddle.internal.storage.ChangeWindow.commandOf;
import static dev.heddle.internal.storage.ChangeWindow.isSubject;
import static dev.heddle.internal.storage.ChangeWindow.subjectOf;
import static dev.heddle.internal.storage.RowNotes.DESPAWNED;
import static dev.heddle.internal.storage.RowNotes.UNMOVED;
import static dev.heddle.internal.storage.RowNotes.firstOccupantOf;
import static dev.heddle.internal.storage.RowNotes.isNote;
import static dev.heddle.internal.storage.RowNotes.noteFirstOccupant;
import static dev.heddle.internal.storage.RowNotes.noteOccupant;
import static dev.heddle.internal.storage.RowNotes.withFirstOccupant;

import dev.heddle.internal.storage.ChangeWindow.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The one serial step of {@link BulkChanges}: it gives out ids and rows in the total order. It also moves ticks and
 * sparse components, whose rows share words that threads would race for. No other value moves yet.
 *
 * <p>It keeps track of rows by {@link RowNotes}.
 */
final class RowPlanner {
    /** An iterator's history is ended by a copy of the table's ids, which is worth it for this many rows a command. */
    private static final int IDS_COPIED_PER_COMMAND = 16;

    private final Storage storage;
    private final ChangeWindow window;
    private final RouteFinder finder;
    private final RowNotes notes;
    private final RunPlanner runs;
    private final List<Table> touched = new ArrayList<>();

    /** How many commands had a dead subject. */
    int skipped;

    /** Whether any subject takes values along from a row. */
    boolean anyCarried;

    /** Whether any subject has left a row. */
    boolean anyLeft;

    /** Whether any subject has a row to be written. */
    boolean anyArrived;

    RowPlanner(Storage storage, ChangeWindow window, RouteFinder finder, Scratch scratch) {
        notes = new RowNotes(window);
        runs = new RunPlanner(storage, window, finder, notes, scratch);
        this.storage = storage;
        this.window = window;
        this.finder = finder;
    }

    /** Plans as many of the window's first commands as it can, and cuts off the rest. */
    void plan() {
        window.serial++;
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
                if (next == command && (next = runs.markInPlace(piece, command)) == command) {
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
            if (way.preparedFor != window.serial
                    || (way.hasTicksOrSparse && !way.isSparseAllocated())
                    || (target != Table.NONE && !target.hasRoomForPlan())) {
                break;
            }
            Table only = source == Table.NONE ? target : (target == Table.NONE ? source : null);
            if (only != null && !only.hasTicksOrSparse) {
                int next = runs.planSpawnsAndDespawns(piece, command, only, way);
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
                int next = runs.planMoves(command, end, source, target);
                if (next == command) {
                    break;
                }
                command = next - 1;
                continue;
            }
            int firstRow = Route.row(route);
            long cell = source.ids[firstRow];
            int row = notes.takeRow(cell, firstRow);
            if (row == NO_ROW) {
                break;
            }
            int fate = DESPAWNED;
            if (target == Table.NONE) {
                storage.ids.release(!isNote(cell) ? cell : piece.list.idOf(command + piece.shift));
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
        return (mover != UNMOVED && isSubject(mover))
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

    private boolean spawn(Piece piece, int command, Transition way, int reserved) {
        Table table = way.target;
        if (!hasLocation(piece, command, reserved) || !touch(table)) {
            return false;
        }
        makeRoom(way);
        takeId(piece, command, reserved);
        storage.entityCount++;
        way.preparedFor = window.serial;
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
            way.preparedFor = window.serial;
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
        notes.fill(command, table.ids, row, last);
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
