package dev.heddle.internal.storage;

import dev.heddle.internal.storage.ChangeList.Kind;
import dev.heddle.internal.storage.ChangeWindow.Piece;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The first step of {@link BulkChanges}: it finds each command's {@link Route}. It also numbers the transitions that
 * run no other code and read no value, which are the only ones that a window may hold.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals never leave a window.
final class RouteFinder {
    /** Transitions that a new trie of bundles has replaced would otherwise pile up. */
    private static final int MOST_KEPT = 1 << 16;

    private static final int NO_TABLE_YET = -2;

    /**
     * The two kinds of spawn have the lowest ordinals, which serve as their addresses: no table, and 1 for a reserved
     * id.
     */
    private static final int SPAWN_RESERVED = Route.RESERVED;

    private final Storage storage;
    private final ChangeWindow window;

    /** By number, from 1. */
    Transition[] transitions = {};

    private int count;

    RouteFinder(Storage storage, ChangeWindow window) {
        this.storage = storage;
        this.window = window;
    }

    /** It changes nothing but the piece's routes, so many threads may run it at once. */
    void find(Piece piece, Scratch scratch) {
        Arrays.fill(scratch.tables, NO_TABLE_YET);
        for (int command = piece.start; command < piece.end; command = findLike(piece, command + 1, scratch)) {
            window.routes[command] = routeOf(piece.list, command + piece.shift, scratch);
            if (window.routes[command] == Route.STOP) {
                return;
            }
        }
    }

    /** Goes on for as long as commands take the transition that the one before of their kind took. */
    private int findLike(Piece piece, int from, Scratch scratch) {
        ChangeList list = piece.list;
        long[] routes = window.routes;
        int command = from;
        for (int end = piece.end; command < end; command++) {
            int kind = list.repeatedKindOf(command + piece.shift);
            if (kind < 0) {
                break;
            }
            long address = kind <= SPAWN_RESERVED ? kind : storage.addressOf(list.idOf(command + piece.shift));
            if (RowAddress.table(address) != scratch.tables[kind]) {
                break;
            }
            routes[command] = Route.of(scratch.transitions[kind], RowAddress.row(address));
        }
        return command;
    }

    private long routeOf(ChangeList list, int inList, Scratch scratch) {
        Kind kind = list.kindOf(inList);
        if (kind == Kind.NOTHING || kind == Kind.OTHER) {
            return kind == Kind.NOTHING ? Route.NOTHING : Route.STOP;
        }
        int slot = kind.ordinal();
        if (list.repeatedKindOf(inList) < 0 || scratch.tables[slot] == NO_TABLE_YET) {
            scratch.bundles[slot] = knownBundle(list, inList, kind);
        }
        scratch.tables[slot] = NO_TABLE_YET;
        Bundle bundle = scratch.bundles[slot];
        if (bundle != null && bundle.observed) {
            return Route.STOP;
        }
        long address = slot <= SPAWN_RESERVED ? slot : storage.addressOf(list.idOf(inList));
        if (slot > SPAWN_RESERVED && address == RowAddress.NOWHERE) {
            // An id that has not ended may be about to be spawned, and even a skipped command registers its types.
            return bundle != null && storage.locations.hasEnded(list.idOf(inList)) ? Route.SKIP : Route.STOP;
        }
        boolean mayHaveDependents = kind == Kind.DESPAWN && storage.dependents.length > 0;
        if (mayHaveDependents && storage.hasDependents(list.idOf(inList))) {
            return Route.STOP;
        }
        Transition known = bundle == null ? null : knownTransition(kind, bundle, RowAddress.table(address));
        if (known == null || known.number == 0) {
            return Route.unnumbered(address);
        }
        scratch.tables[slot] = mayHaveDependents ? NO_TABLE_YET : RowAddress.table(address);
        scratch.transitions[slot] = known.number;
        return Route.of(known.number, RowAddress.row(address));
    }

    private @Nullable Bundle knownBundle(ChangeList list, int inList, Kind kind) {
        return storage.noTypes.find(
                list.values(), list.firstValueOf(inList), list.valueCountOf(inList), kind == Kind.REMOVE);
    }

    private @Nullable Transition knownTransition(Kind kind, Bundle bundle, int table) {
        return switch (kind) {
            case DESPAWN -> storage.tables.get(table).despawning;
            case INSERT -> bundle.insertions == null ? null : bundle.insertions.find(table);
            case REMOVE -> bundle.removals == null ? null : bundle.removals.find(table);
            default -> bundle.spawning;
        };
    }

    /**
     * Finds or creates a command's transition from a table and numbers it, or returns null if the command must be
     * applied by itself. It is for the driver alone, and creates only what that would create too.
     */
    @Nullable
    Transition create(ChangeList list, int inList, Table source) {
        Kind kind = list.kindOf(inList);
        if (kind == Kind.DESPAWN) {
            return source.observed ? null : numbered(source.despawning());
        }
        Object[] values = list.values();
        int from = list.firstValueOf(inList);
        Bundle bundle;
        try {
            bundle = kind == Kind.REMOVE
                    ? storage.noTypes.plusTypes(values, from, list.valueCountOf(inList))
                    : storage.noTypes.plusComponents(values, from, list.valueCountOf(inList));
        } catch (RuntimeException refused) {
            // By itself it throws again, as a failure of the system that recorded it.
            return null;
        }
        if (bundle.observed || (kind != Kind.REMOVE && bundle.mayLackRequirements(source))) {
            return null;
        }
        if (kind == Kind.REMOVE) {
            return numbered(bundle.removeFrom(source));
        }
        Transition way = kind == Kind.INSERT ? bundle.insertInto(source) : bundle.spawning();
        for (int index = 0; way.number == 0 && index < way.inserted.length; index++) {
            // A tag's store keeps its first instance for all rows, so no later step need write one.
            if (way.inserted[index].layout.isTag()) {
                way.target.store(way.inserted[index].id).set(0, values[from + index]);
            }
        }
        return numbered(way);
    }

    private Transition numbered(Transition way) {
        if (way.number == 0) {
            if (count + 1 >= transitions.length) {
                transitions = Arrays.copyOf(transitions, Capacity.atLeast(count + 2));
            }
            transitions[++count] = way;
            way.number = count;
        }
        return way;
    }

    void forgetIfMany() {
        if (count > MOST_KEPT) {
            forget();
        }
    }

    void forget() {
        for (; count > 0; count--) {
            transitions[count].number = 0;
            transitions[count].preparedFor = 0;
        }
        transitions = new Transition[0];
    }
}
