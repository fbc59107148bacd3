package dev.heddle.internal.persist;

import dev.heddle.internal.column.Shape;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Fills one new store from saved cells: by copying whole columns if they have the type's own shape, and otherwise row
 * by row.
 */
record CellLoader(Thawer thawer, ComponentType type, Store store, int capacity) {
    void load(Cells cells, int rows, boolean checksRows) {
        Shape.Group shape = type.layout.shape();
        if (shape != null && fits(cells, shape)) {
            Object[] arrays = new Object[type.layout.arrays()];
            copy((Cells.Records) cells, shape, arrays);
            ((SplitStore) store).adopt(arrays);
            if (checksRows || thawer.hasDiscarded()) {
                requireReadable(cells, rows);
            }
            return;
        }
        store.resize(0, capacity);
        // One instance stands for all of a tag's rows.
        int distinct = type.layout.isTag() && cells instanceof Cells.Records ? 1 : rows;
        for (int row = 0; row < distinct; row++) {
            Object value = thawer.thawPresent(cells.at(row), type.key);
            if (Keys.of(value) != type.key) {
                throw new ValueException(
                        "the saved value is a " + value.getClass().getName() + ", and not exactly that class");
            }
            store.set(row, value);
        }
    }

    private boolean fits(Cells cells, Shape shape) {
        if (shape instanceof Shape.Leaf leaf) {
            return cells instanceof Cells.Primitives primitives
                    ? primitives.array().getClass().getComponentType() == leaf.type()
                    : cells instanceof Cells.Values && !leaf.type().isPrimitive();
        }
        if (!(shape instanceof Shape.Group group)) {
            return cells instanceof Cells.Entities;
        }
        return cells instanceof Cells.Records records
                && !thawer.rules().isDiscarded(records.form().type())
                && thawer.find(records.form().type()) == group.type()
                && !thawer.rules().isTransient(group.type())
                && records.form().fields().equals(Form.ofRecord(group.type()).fields())
                && (records.nulls() == null) == (group.nullSlot() == Shape.Group.NEVER_NULL)
                && IntStream.range(0, group.fields().size())
                        .allMatch(field ->
                                fits(records.fields().get(field), group.fields().get(field)));
    }

    private void copy(Cells.Records records, Shape.Group group, Object[] arrays) {
        if (records.nulls() != null) {
            arrays[group.nullSlot()] = Arrays.copyOf(records.nulls(), capacity);
        }
        for (int field = 0; field < group.fields().size(); field++) {
            Cells cells = records.fields().get(field);
            Shape shape = group.fields().get(field);
            if (shape instanceof Shape.Group inner) {
                copy((Cells.Records) cells, inner, arrays);
            } else if (shape instanceof Shape.Id id) {
                arrays[id.bitsSlot()] = Arrays.copyOf(((Cells.Entities) cells).bits(), capacity);
                arrays[id.nullSlot()] = Arrays.copyOf(((Cells.Entities) cells).nulls(), capacity);
            } else if (shape instanceof Shape.Leaf leaf) {
                arrays[leaf.slot()] = cells instanceof Cells.Primitives primitives
                        ? Types.copyOf(primitives.array(), capacity)
                        : thawed((Cells.Values) cells, leaf, RecordType.of(group.type()), field);
            }
        }
    }

    private Object thawed(Cells.Values values, Shape.Leaf leaf, RecordType record, int field) {
        Object[] array = (Object[]) Array.newInstance(leaf.type(), capacity);
        for (int row = 0; row < values.frozen().length; row++) {
            array[row] = thawer.thawField(values.at(row), record, field);
        }
        return array;
    }

    /** Reading calls the constructor, which had better refuse a value now than in a system. */
    private void requireReadable(Cells cells, int rows) {
        for (int row = 0; row < rows; row++) {
            try {
                store.get(row);
            } catch (RuntimeException | AssertionError refused) {
                // The thawer meets the same refusal, and knows which record it came from and whether a discard led to
                // it.
                thawer.thawPresent(cells.at(row), type.key);
                throw new ValueException("its constructor refuses the saved values with " + refused, refused);
            }
        }
    }
}
