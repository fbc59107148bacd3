package dev.heddle.internal.storage;

import static dev.heddle.internal.storage.ChangeWindow.NO_ROW;
import static dev.heddle.internal.storage.ChangeWindow.subjectOf;
import static dev.heddle.internal.storage.RowNotes.DESPAWNED;
import static dev.heddle.internal.storage.RowNotes.isNote;
import static dev.heddle.internal.storage.RowNotes.noteOccupant;
import static dev.heddle.internal.storage.RowNotes.withFirstOccupant;

import dev.heddle.internal.storage.ChangeWindow.Piece;

/**
 * Plans the commonest runs of commands for {@link RowPlanner}, in loops that keep their state in registers. The result
 * is the same. Each method goes on for as long as it can, and returns the next command.
 */
final class RunPlanner {
    private final Storage storage;
    private final ChangeWindow window;
    private final RouteFinder finder;
    private final RowNotes notes;
    private final Scratch scratch;

    RunPlanner(Storage storage, ChangeWindow window, RouteFinder finder, RowNotes notes, Scratch scratch) {
        this.storage = storage;
        this.window = window;
        this.finder = finder;
        this.notes = notes;
        this.scratch = scratch;
    }

    /** Plans a run of moves between two tables that have no ticks and no sparse types. */
    int planMoves(int from, int to, Table source, Table target) {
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
            int row = notes.takeRow(cell, firstRow);
            if (row == NO_ROW) {
                break;
            }
            window.spareRows[command] = spare++;
            rows[subjectOf(command)] = arrival;
            noteOccupant(targetIds, arrival++, subjectOf(command));
            sourceIds[firstRow] = withFirstOccupant(cell, subjectOf(command));
            notes.fill(command, sourceIds, row, last);
        }
        source.size = last + 1;
        target.size = arrival;
        target.spareRows = spare;
        return command;
    }

    /** Plans one such table's despawns, mixed in any way with spawns of one bundle into it. */
    int planSpawnsAndDespawns(Piece piece, int from, Table table, Transition first) {
        long[] routes = window.routes;
        int[] rows = window.rows;
        long[] ids = table.ids;
        IdAllocator allocator = storage.ids;
        long despawn = table.despawning != null && table.despawning.preparedFor == window.serial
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
                int row = notes.takeRow(cell, firstRow);
                if (row == NO_ROW) {
                    break;
                }
                allocator.release(!isNote(cell) ? cell : piece.list.idOf(command + piece.shift));
                ids[firstRow] = withFirstOccupant(cell, DESPAWNED);
                notes.fill(command, ids, row, --size);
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
    int markInPlace(Piece piece, int from) {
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
}
