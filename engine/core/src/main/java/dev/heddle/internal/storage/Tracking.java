package dev.heddle.internal.storage;

import org.jspecify.annotations.Nullable;

/**
 * What a structural change does for the component types that are watched, observed, indexed or relations. Others never
 * get here.
 */
final class Tracking {
    private Tracking() {}

    /**
     * Notes a component that is about to be written into a row.
     *
     * @param replaces whether the row still holds the entity's earlier value
     */
    static void arriving(ComponentType type, Object value, boolean replaces, Table table, int row, long tick) {
        stamp(type, replaces, table, row, tick);
        if (type.index != null && replaces) {
            type.index.replace(table.idAt(row), table.store(type.id).get(row), value);
        } else if (type.index != null) {
            type.index.add(table.idAt(row), value);
        }
        tell(type.links, type, value, replaces, table, row);
        tell(type.lifecycle, type, value, replaces, table, row);
    }

    private static void tell(
            @Nullable Lifecycle listener, ComponentType type, Object value, boolean replaces, Table table, int row) {
        if (listener != null && replaces) {
            listener.replaced(table.idAt(row), table.store(type.id).get(row), value);
        } else if (listener != null) {
            listener.added(table.idAt(row), value);
        }
    }

    /** All that {@link #arriving} does for a type that is only watched. */
    static void stamp(ComponentType type, boolean replaces, Table table, int row, long tick) {
        if (type.changesWatched) {
            table.ticks.changed(type.id).stamp(row, tick);
        }
        if (type.additionsWatched && !replaces) {
            table.ticks.added(type.id).stamp(row, tick);
        }
    }

    /** Notes the rows of a batch spawn, which have been written. */
    static void arrived(ComponentType[] types, Table table, int from, long tick) {
        for (int row = from; row < table.size(); row++) {
            for (ComponentType type : types) {
                if (type.isTracked()) {
                    arriving(type, table.store(type.id).get(row), false, table, row, tick);
                }
            }
        }
    }

    /** Notes those of some components that are about to leave a row. */
    static void leaving(ComponentType[] types, Table table, int row) {
        for (ComponentType type : types) {
            if (type.index != null && table.has(type, row)) {
                type.index.remove(table.idAt(row), table.store(type.id).get(row));
            }
            if (type.links != null && table.has(type, row)) {
                type.links.removed(table.idAt(row), table.store(type.id).get(row));
            }
            if (type.lifecycle != null && table.has(type, row)) {
                type.lifecycle.removed(table.idAt(row), table.store(type.id).get(row));
            }
        }
    }
}
