package dev.heddle.internal.storage;

import static dev.heddle.internal.storage.ChangeWindow.NO_ROW;
import static dev.heddle.internal.storage.ChangeWindow.fillerOf;
import static dev.heddle.internal.storage.ChangeWindow.subjectOf;

import dev.heddle.internal.storage.ChangeWindow.Piece;

/**
 * The last three steps of {@link BulkChanges}, which bring values, ids and locations to the rows that were planned.
 * Each entity goes straight to its last row, however often the plan moved it.
 *
 * <p>Each step is a parallel loop over the window's pieces. Within a step no row has two writers, and no row that is
 * written is read for another command.
 */
final class ValueMover {
    @SuppressWarnings("EnumOrdinal")
    private static final int DESPAWN = ChangeList.Kind.DESPAWN.ordinal();

    private final Locations locations;
    private final ChangeWindow window;
    private final RouteFinder finder;

    ValueMover(Locations locations, ChangeWindow window, RouteFinder finder) {
        this.locations = locations;
        this.window = window;
        this.finder = finder;
    }

    private Transition wayOf(long route) {
        return finder.transitions[Route.transition(route)];
    }

    /** The first command from one on whose subject, or filler, has a row. */
    private int nextWithRow(int from, int end, boolean ofFiller) {
        int command = from;
        while (command < end && window.rows[ofFiller ? fillerOf(command) : subjectOf(command)] == NO_ROW) {
            command++;
        }
        return command;
    }

    /**
     * Copies what subjects keep into their new tables. It reads only rows that were in use before the window, and
     * writes only rows that were not. So a subject whose new row is an old one waits in a spare row.
     */
    void carry(Piece piece, Scratch scratch) {
        for (int command = piece.start; (command = nextWithRow(command, piece.end, false)) < piece.end; ) {
            long route = window.routes[command];
            Transition way = wayOf(route);
            if (way.source == Table.NONE) {
                command++;
            } else if (Route.follows(route)) {
                carryFollower(command++, way.target);
            } else {
                command = carryAlike(command, piece.end, way, scratch);
            }
        }
    }

    /**
     * Like the other methods named so, it goes on while commands have the first one's transition, and returns the next.
     */
    private int carryAlike(int first, int end, Transition way, Scratch scratch) {
        long[] routes = window.routes;
        int count = 0;
        int command = first;
        for (long alike = routes[first]; command < end; command++) {
            int row = window.rows[subjectOf(command)];
            if (row == NO_ROW) {
                continue;
            }
            if (!Route.areAlike(routes[command], alike)) {
                break;
            }
            if (way.source == way.target && Route.row(routes[command]) == row) {
                window.spareRows[command] = row;
                continue;
            }
            scratch.from[count] = Route.row(routes[command]);
            scratch.to[count++] = land(command, way.target, row);
        }
        way.departures.first.copyAll(scratch.from, scratch.to, count);
        return command;
    }

    private void carryFollower(int command, Table target) {
        long firstRoute = window.routes[Route.firstCommand(window.routes[command], command)];
        wayOf(firstRoute)
                .source
                .copyRow(Route.row(firstRoute), target, land(command, target, window.rows[subjectOf(command)]));
    }

    /** Settles the row that a subject's values are copied to first. */
    private int land(int command, Table target, int row) {
        int landing = row >= target.rowsBeforePlan ? row : target.firstSpareRow() + window.spareRows[command];
        window.spareRows[command] = landing;
        return landing;
    }

    /**
     * Forgets the despawned, and moves fillers down. A filler comes from a row that its table has shrunk below, and no
     * filler can end in such a row.
     */
    void fill(Piece piece, Scratch scratch) {
        if (piece.despawns) {
            forgetDespawned(piece);
        }
        for (int command = piece.start; (command = nextWithRow(command, piece.end, true)) < piece.end; ) {
            command = fillAlike(command, piece.end, wayOf(window.routes[command]).source, scratch);
        }
    }

    private void forgetDespawned(Piece piece) {
        for (int command = piece.start, end = piece.end; command < end; command++) {
            if (piece.list.repeatedKindOf(command + piece.shift) == DESPAWN
                    && Route.leadsAnywhere(window.routes[command])) {
                locations.remove(piece.list.idOf(command + piece.shift));
            }
        }
    }

    private int fillAlike(int first, int end, Table table, Scratch scratch) {
        long[] routes = window.routes;
        int count = 0;
        int command = first;
        for (long alike = routes[first]; command < end; command++) {
            int row = window.rows[fillerOf(command)];
            if (row == NO_ROW) {
                continue;
            }
            if (!Route.areAlike(routes[command], alike)) {
                break;
            }
            place(window.ids[command], table, row);
            scratch.from[count] = window.fillerRows[command];
            scratch.to[count++] = row;
        }
        table.withinItself().first.copyAll(scratch.from, scratch.to, count);
        return command;
    }

    /** Puts subjects into their rows, with the components that they were given. */
    void arrive(Piece piece, Scratch scratch) {
        for (int command = piece.start; (command = nextWithRow(command, piece.end, false)) < piece.end; ) {
            int first = command;
            Transition way = wayOf(window.routes[first]);
            command = arriveAlike(first, piece, way, scratch);
            if (Route.follows(window.routes[first])) {
                for (int last = first; (last = nextWithRow(last, command, false)) < command; last++) {
                    writeInTurn(
                            Route.firstCommand(window.routes[last], last),
                            last,
                            way.target,
                            window.rows[subjectOf(last)]);
                }
            }
        }
    }

    private int arriveAlike(int first, Piece piece, Transition way, Scratch scratch) {
        long[] routes = window.routes;
        ChangeList list = piece.list;
        boolean isNew = way.source == Table.NONE;
        boolean writes = way.writesValues && !Route.follows(routes[first]);
        int copies = 0;
        int count = 0;
        int command = first;
        for (long alike = routes[first]; command < piece.end; command++) {
            int row = window.rows[subjectOf(command)];
            if (row == NO_ROW) {
                continue;
            }
            if (!Route.areAlike(routes[command], alike)) {
                break;
            }
            place(isNew ? window.ids[command] : list.idOf(command + piece.shift), way.target, row);
            if (!isNew && window.spareRows[command] != row) {
                scratch.from[copies] = window.spareRows[command];
                scratch.to[copies++] = row;
            }
            if (writes) {
                scratch.values[count] = list.firstValueOf(command + piece.shift);
                scratch.rows[count++] = row;
            }
        }
        if (copies > 0) {
            way.target.withinItself().first.copyAll(scratch.from, scratch.to, copies);
        }
        if (writes) {
            way.arrivals.first.writeAll(list.values(), scratch.values, 0, scratch.rows, count);
        }
        return command;
    }

    /** Writes what several commands gave one entity, as far as it still has those types. */
    private void writeInTurn(int first, int last, Table table, int row) {
        for (int command = first; ; command = window.spareRows[command]) {
            Piece piece = window.pieceOf(command);
            ComponentType[] types = wayOf(window.routes[command]).inserted;
            int from = piece.list.firstValueOf(command + piece.shift);
            for (int index = 0; index < types.length; index++) {
                if (table.has(types[index], row)) {
                    table.store(types[index].id).set(row, piece.list.values()[from + index]);
                }
            }
            if (command == last) {
                return;
            }
        }
    }

    private void place(long id, Table table, int row) {
        table.ids[row] = id;
        locations.place(id, table.index, row);
    }
}
