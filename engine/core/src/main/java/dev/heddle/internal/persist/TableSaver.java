package dev.heddle.internal.persist;

import dev.heddle.internal.column.Shape;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Copies a world's entities into an image. */
record TableSaver(Freezer freezer) {
    List<TableImage> save(Storage storage) {
        List<TableImage> images = new ArrayList<>();
        int rowsBefore = 0;
        for (int index = 0; index < storage.tables.count(); index++) {
            Table table = storage.tables.get(index);
            if (table.endOfLikeRows(0, table.size()) == table.size()) {
                images.add(saveWhole(table, null));
            } else {
                for (IntArrayList rows : rowsBySparseTypes(table)) {
                    images.add(savePiece(storage, table, rows.toIntArray(), rowsBefore));
                }
            }
            rowsBefore += table.size();
        }
        return List.copyOf(images);
    }

    private static Collection<IntArrayList> rowsBySparseTypes(Table table) {
        Map<BitSet, IntArrayList> groups = new LinkedHashMap<>();
        for (int from = 0, to; from < table.size(); from = to) {
            to = table.endOfLikeRows(from, table.size());
            BitSet types = new BitSet();
            for (int id = 0; id < table.sparse.length; id++) {
                types.set(id, table.sparse[id].has(from));
            }
            IntArrayList rows = groups.computeIfAbsent(types, unused -> new IntArrayList());
            for (int row = from; row < to; row++) {
                rows.addInt(row);
            }
        }
        return groups.values();
    }

    private TableImage savePiece(Storage storage, Table table, int[] rows, int rowsBefore) {
        Table piece = new Table(table.index(), table.signature, storage.types);
        piece.reserve(rows.length);
        piece.fill(IntStream.range(0, rows.length).toArray(), table, rows);
        return saveWhole(piece, Arrays.stream(rows).map(row -> rowsBefore + row).toArray());
    }

    /** All the table's rows have the same sparse types. */
    private TableImage saveWhole(Table table, int @Nullable [] places) {
        // By name, since component ids depend on which type a process met first.
        return new TableImage(
                table.copyOfIds(),
                Arrays.stream(table.types)
                        .filter(type -> !type.sparse || !table.sparse[type.id].isEmpty())
                        .sorted(Comparator.comparing(type -> type.key.getName()))
                        .map(type -> save(table, type))
                        .toList(),
                places);
    }

    private TableImage.Component save(Table table, ComponentType type) {
        if (freezer.rules().isTransient(type.key)) {
            return new TableImage.Component(type.key.getName(), null, null, null);
        }
        try {
            return new TableImage.Component(
                    freezer.nameOf(type.key),
                    cellsOf(type, table.store(type.id), table.size()),
                    type.additionsWatched ? table.ticks.added(type.id).save(table.size()) : null,
                    type.changesWatched ? table.ticks.changed(type.id).save(table.size()) : null);
        } catch (ValueException refusal) {
            throw refusal.in("the component " + type);
        }
    }

    private Cells cellsOf(ComponentType type, Store store, int rows) {
        Shape.Group shape = type.layout.shape();
        if (rows > 0 && type.layout.isTag() && freezer.rules().isPlain(type.key)) {
            return new Cells.Records(Form.ofRecord(type.key), List.of(), null);
        }
        if (rows > 0 && shape != null && isPlain(shape)) {
            long leftOut = freezer.valuesLeftOut();
            Cells columns = ofGroup(shape, (SplitStore) store, rows);
            // Otherwise each row must show that its constructor can do without.
            if (freezer.valuesLeftOut() == leftOut) {
                return columns;
            }
        }
        return frozen(rows, store::get, "the component " + type);
    }

    private boolean isPlain(Shape shape) {
        return !(shape instanceof Shape.Group group)
                || (freezer.rules().isPlain(group.type())
                        && group.fields().stream().allMatch(this::isPlain));
    }

    private Cells ofGroup(Shape.Group group, SplitStore store, int rows) {
        freezer.nameOf(group.type());
        RecordType record = RecordType.of(group.type());
        List<Cells> fields = new ArrayList<>();
        for (Shape field : group.fields()) {
            String place = record.nameOf(fields.size());
            fields.add(ValueException.within(place, () -> ofField(field, store, rows, place)));
        }
        return new Cells.Records(
                Form.ofRecord(group.type()),
                List.copyOf(fields),
                group.nullSlot() == Shape.Group.NEVER_NULL ? null : flags(store, group.nullSlot(), rows));
    }

    private Cells ofField(Shape field, SplitStore store, int rows, String place) {
        if (field instanceof Shape.Id id) {
            return new Cells.Entities(
                    Arrays.copyOf((long[]) store.array(id.bitsSlot()), rows), flags(store, id.nullSlot(), rows));
        }
        if (field instanceof Shape.Leaf leaf) {
            Object array = store.array(leaf.slot());
            return array instanceof Object[] objects
                    ? frozen(rows, row -> objects[row], place)
                    : new Cells.Primitives(Types.copyOf(array, rows));
        }
        return ofGroup((Shape.Group) field, store, rows);
    }

    private Cells frozen(int rows, IntFunction<@Nullable Object> values, String place) {
        return new Cells.Values(freezer.freezeRows(rows, values, place));
    }

    private static boolean[] flags(SplitStore store, int slot, int rows) {
        return Arrays.copyOf((boolean[]) store.array(slot), rows);
    }
}
