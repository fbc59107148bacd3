package dev.heddle.internal.persist;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.persist.image.TableSplitter;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Locations;
import dev.heddle.internal.storage.RowTicks;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds new tables from an image, beside the world's own. Saved tables that have the same types, after splits and
 * without those that are left out or sparse, become one, in the place of the first that has rows.
 *
 * @param checksRows whether the values come from elsewhere, so that a record's constructor may refuse them
 */
record TableLoader(Storage storage, Image whole, Thawer thawer, boolean checksRows) {
    /** A saved table, those of its components that are loaded, and the number of rows in the tables before it. */
    private record Source(TableImage image, Map<ComponentType, TableImage.Component> components, int rowsBefore) {
        int rows() {
            return image.ids().length;
        }

        int placeOf(int row) {
            return image.places() == null ? rowsBefore + row : image.places()[row];
        }
    }

    /**
     * Returns what puts the image's entities in place of the world's.
     *
     * @param locations those of the world that the image was taken from, if they were kept
     */
    Runnable prepare(@Nullable Locations locations) {
        List<Table> tables = new ArrayList<>();
        List<TableImage> split = whole.tables().stream()
                .flatMap(table -> TableSplitter.split(table, thawer).stream())
                .toList();
        bySignature(split).forEach((signature, sources) -> tables.add(load(tables.size(), signature, sources)));
        boolean sameTables = tables.size() == split.size()
                && split.equals(whole.tables())
                && split.stream().allMatch(table -> table.places() == null);
        return storage.prepare(tables, whole.ids(), sameTables ? locations : null);
    }

    private Map<BitSet, List<Source>> bySignature(List<TableImage> saved) {
        Map<BitSet, List<Source>> grouped = new LinkedHashMap<>();
        int rowsBefore = 0;
        for (TableImage image : saved) {
            if (image.ids().length == 0 && namesUnknownType(image)) {
                continue;
            }
            Source source = new Source(image, componentsOf(image), rowsBefore);
            rowsBefore += source.rows();
            BitSet signature = new BitSet();
            source.components.keySet().forEach(type -> signature.set(type.id, !type.sparse));
            if (source.rows() > 0 && List.of().equals(grouped.get(signature))) {
                grouped.remove(signature);
            }
            List<Source> sources = grouped.computeIfAbsent(signature, unused -> new ArrayList<>());
            if (source.rows() > 0) {
                sources.add(source);
            }
        }
        return grouped;
    }

    private boolean namesUnknownType(TableImage image) {
        for (TableImage.Component component : image.components()) {
            if (!isLeftOut(component) && thawer.find(component.type()) == null) {
                if (thawer.rules().splitsOf(component.type()).isEmpty()) {
                    thawer.report(
                            "An empty table with the undeclared type " + component.type()
                                    + " was dropped. If the app still uses that type, declare it, or iteration may take another order.");
                }
                return true;
            }
        }
        return false;
    }

    private boolean isLeftOut(TableImage.Component component) {
        return component.values() == null || thawer.rules().isDiscarded(component.type());
    }

    private Map<ComponentType, TableImage.Component> componentsOf(TableImage image) {
        Map<ComponentType, TableImage.Component> components = new LinkedHashMap<>();
        for (TableImage.Component component : image.components()) {
            Class<?> key = isLeftOut(component) ? null : thawer.require(component.type());
            if (key != null && !thawer.rules().isTransient(key) && components.put(register(key), component) != null) {
                throw new ValueException("two saved components of one entity would both become " + key.getName()
                        + ". Discard one of them, or leave it out of its split");
            }
        }
        return components;
    }

    private ComponentType register(Class<?> key) {
        try {
            return storage.types.register(key);
        } catch (IllegalArgumentException refused) {
            throw new ValueException(key.getTypeName() + " was saved as a component, which it cannot be", refused);
        }
    }

    private Table load(int index, BitSet signature, List<Source> sources) {
        if (sources.size() == 1) {
            return load(index, signature, sources.get(0));
        }
        Table table = new Table(index, signature, storage.types);
        int[] rows = inOrderOfPlaces(sources);
        table.reserve(rows.length);
        for (Source source : sources) {
            table.fill(
                    Arrays.copyOfRange(rows, table.size(), table.size() + source.rows()),
                    load(index, signature, source),
                    IntStream.range(0, source.rows()).toArray());
        }
        return table;
    }

    /** The row that each of the sources' rows gets in their common table. */
    private static int[] inOrderOfPlaces(List<Source> sources) {
        long[] keys = new long[sources.stream().mapToInt(Source::rows).sum()];
        int count = 0;
        for (Source source : sources) {
            for (int row = 0; row < source.rows(); row++, count++) {
                keys[count] = (long) source.placeOf(row) << Integer.SIZE | count;
            }
        }
        Arrays.sort(keys);
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[(int) keys[row]] = row;
        }
        return rows;
    }

    private Table load(int index, BitSet signature, Source source) {
        Table table = new Table(index, signature, storage.types);
        int capacity = Capacity.ofTable(source.rows());
        table.adopt(Arrays.copyOf(source.image.ids(), capacity), source.rows());
        source.components.forEach((type, saved) -> {
            try {
                new CellLoader(thawer, type, table.store(type.id), capacity)
                        .load(requireNonNull(saved.values()), source.rows(), checksRows);
            } catch (ValueException refusal) {
                throw refusal.in("the component " + type);
            }
            if (type.sparse) {
                table.sparse[type.id].adoptStore(source.rows());
            }
            if (type.additionsWatched) {
                loadTicks(table.ticks.added(type.id), saved.added(), source.rows());
            }
            if (type.changesWatched) {
                loadTicks(table.ticks.changed(type.id), saved.changed(), source.rows());
            }
        });
        return table;
    }

    /** What nobody watched when it was saved is news to whoever does now. */
    private void loadTicks(RowTicks ticks, long @Nullable [] saved, int rows) {
        if (saved == null) {
            ticks.stamp(0, rows, whole.tick());
        } else {
            ticks.load(saved);
        }
    }
}
