package dev.heddle.internal.persist.image;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Thawer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies the app's splits to one saved table. Rows may split differently, so the result is a table for each outcome,
 * in the order of their first rows, and rows keep their order within each. The cells of the new tables hold the objects
 * that the splits made, so they serve one restore only.
 */
public final class TableSplitter {
    private final TableImage table;

    /** For each component that rules may change, what it became in each row. */
    private final Map<String, List<Map<String, Object>>> outcomes = new LinkedHashMap<>();

    private boolean hasChanged;

    private TableSplitter(TableImage table) {
        this.table = table;
    }

    /** Returns the table itself if no row changes. */
    public static List<TableImage> split(TableImage table, Thawer thawer) {
        TableSplitter splitter = new TableSplitter(table);
        for (TableImage.Component component : table.components()) {
            // A component that a codec saved goes if its stand-in is discarded, and that too can differ by row.
            if ((component.values() != null
                            && !thawer.rules().splitsOf(component.type()).isEmpty())
                    || (component.values() instanceof Cells.Values values
                            && Arrays.stream(values.frozen()).anyMatch(thawer.rules()::discards))) {
                splitter.splitRows(component, thawer);
            }
        }
        return splitter.hasChanged ? splitter.tables() : List.of(table);
    }

    private void splitRows(TableImage.Component component, Thawer thawer) {
        List<Map<String, Object>> byRow = new ArrayList<>();
        for (int row = 0; row < table.ids().length; row++) {
            Object saved = requireNonNull(requireNonNull(component.values()).at(row));
            try {
                Map<String, Object> outcome = thawer.split(component.type(), saved);
                hasChanged |= outcome.size() != 1 || outcome.get(component.type()) != saved;
                byRow.add(outcome);
            } catch (ValueException refusal) {
                throw refusal.in("a component of " + Entity.fromBits(table.ids()[row]));
            }
        }
        outcomes.put(component.type(), byRow);
    }

    private List<TableImage> tables() {
        Map<List<Set<String>>, List<Integer>> rowsByTypes = new LinkedHashMap<>();
        for (int row = 0; row < table.ids().length; row++) {
            List<Set<String>> types = new ArrayList<>();
            for (List<Map<String, Object>> byRow : outcomes.values()) {
                types.add(byRow.get(row).keySet());
            }
            rowsByTypes.computeIfAbsent(types, unused -> new ArrayList<>()).add(row);
        }
        return rowsByTypes.values().stream().map(this::tableOf).toList();
    }

    private TableImage tableOf(List<Integer> rows) {
        List<TableImage.Component> components = new ArrayList<>();
        for (TableImage.Component saved : table.components()) {
            List<Map<String, Object>> byRow = outcomes.get(saved.type());
            if (byRow != null) {
                for (String type : byRow.get(rows.get(0)).keySet()) {
                    components.add(component(type, row -> byRow.get(row).get(type), saved, rows));
                }
            } else if (saved.values() != null) {
                components.add(component(saved.type(), saved.values()::at, saved, rows));
            }
        }
        int[] places = table.places();
        return new TableImage(
                rows.stream().mapToLong(row -> table.ids()[row]).toArray(),
                components,
                places == null
                        ? null
                        : rows.stream().mapToInt(row -> places[row]).toArray());
    }

    /** The data is as old as the component that it came from, so that one's ticks apply. */
    private static TableImage.Component component(
            String type, IntFunction<@Nullable Object> values, TableImage.Component source, List<Integer> rows) {
        return new TableImage.Component(
                type,
                new Cells.Values(rows.stream().map(values::apply).toArray()),
                ticksOf(source.added(), rows),
                ticksOf(source.changed(), rows));
    }

    private static long @Nullable [] ticksOf(long @Nullable [] ticks, List<Integer> rows) {
        return ticks == null ? null : rows.stream().mapToLong(row -> ticks[row]).toArray();
    }
}
