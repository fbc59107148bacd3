package dev.heddle.snapshot;

import dev.heddle.Entity;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Shape;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.internal.schema.hash.LeafHash;
import dev.heddle.internal.schema.hash.PrimitiveHash;
import dev.heddle.internal.schema.hash.RowHashes;
import dev.heddle.internal.schema.hash.ValueHash;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives the {@link ValueHash} of each row of one component type. A record that is split is hashed from its arrays, a
 * field at a time, and never built. Like its {@code ValueHash}, it serves one pass over a world.
 */
final class ColumnChecksum {
    /** Fills in the hashes of one field for a stretch of rows. */
    private interface Step {
        void run(long[] hashes, SplitStore store, int from, int rows);
    }

    private final ValueHash values;
    private final Predicate<Class<?>> isLeftOut;
    private final boolean isTag;
    private final @Nullable Step whole;

    /** The rows of the present stretch that hold a cycle or a deep value, and so must be hashed as objects. */
    private final BitSet difficult = new BitSet();

    ColumnChecksum(Layout layout, ValueHash values, Predicate<Class<?>> isLeftOut) {
        this.values = values;
        this.isLeftOut = isLeftOut;
        isTag = layout.isTag();
        Shape.Group shape = layout.shape();
        whole = shape == null ? null : ofGroup(shape);
    }

    long[] ofRows(Store store, int from, int rows) {
        long[] hashes = new long[rows];
        if (isTag) {
            Arrays.fill(hashes, values.hash(store.get(from)));
            return hashes;
        }
        difficult.clear();
        if (whole == null) {
            difficult.set(0, rows);
        } else {
            whole.run(hashes, (SplitStore) store, from, rows);
        }
        for (int row = difficult.nextSetBit(0); row >= 0; row = difficult.nextSetBit(row + 1)) {
            hashes[row] = values.hash(store.get(from + row));
        }
        return hashes;
    }

    /** Null if the record does not simply count by all its fields, as when it is also a collection. */
    private @Nullable Step ofGroup(Shape.Group group) {
        Field[] counted = values.trees.fieldsOf(group.type());
        if (counted == null || counted.length != group.fields().size()) {
            return null;
        }
        List<Field> declared = RecordType.of(group.type()).fields();
        List<Step> fields = new ArrayList<>();
        for (Field field : counted) {
            Step step = ofField(group.fields().get(declared.indexOf(field)));
            if (step == null) {
                return null;
            }
            fields.add(step);
        }
        return new GroupStep(group, fields);
    }

    private @Nullable Step ofField(Shape field) {
        if (field instanceof Shape.Id id) {
            return isLeftOut.test(Entity.class)
                    ? null
                    : (hashes, store, from, rows) -> ofEntities(hashes, id, store, from, rows);
        }
        if (!(field instanceof Shape.Leaf leaf)) {
            return ofGroup((Shape.Group) field);
        }
        if (!leaf.type().isPrimitive()) {
            return (hashes, store, from, rows) -> ofObjects(hashes, (Object[]) store.array(leaf.slot()), from, rows);
        }
        PrimitiveHash primitive = new PrimitiveHash(leaf.type());
        return isLeftOut.test(Types.boxed(leaf.type()))
                ? null
                : (hashes, store, from, rows) -> primitive.ofRows(hashes, store.array(leaf.slot()), from, rows);
    }

    private static void ofEntities(long[] hashes, Shape.Id id, SplitStore store, int from, int rows) {
        long[] bits = (long[]) store.array(id.bitsSlot());
        boolean[] nulls = (boolean[]) store.array(id.nullSlot());
        long type = LeafHash.ofType(Entity.class);
        for (int row = 0; row < rows; row++) {
            hashes[row] = bits[from + row] == 0 && nulls[from + row] ? 0 : Hashes.then(type, bits[from + row]);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void ofObjects(long[] hashes, @Nullable Object[] objects, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            boolean repeats = row > 0 && objects[from + row] == objects[from + row - 1];
            hashes[row] = repeats ? hashes[row - 1] : values.trees.ofPart(objects[from + row]);
            if (values.trees.gaveUp()) {
                difficult.set(row);
            }
        }
    }

    private static final class GroupStep implements Step {
        private final List<Step> fields;
        private final long start;
        private final int nullSlot;
        private long[] parts = {};

        GroupStep(Shape.Group group, List<Step> fields) {
            this.fields = fields;
            start = Hashes.then(LeafHash.ofType(group.type()), fields.size());
            nullSlot = group.nullSlot();
        }

        @Override
        public void run(long[] hashes, SplitStore store, int from, int rows) {
            if (parts.length < rows) {
                parts = new long[rows];
            }
            if (fields.isEmpty()) {
                Arrays.fill(hashes, 0, rows, start);
            }
            for (int index = 0; index < fields.size(); index++) {
                fields.get(index).run(parts, store, from, rows);
                if (index == 0) {
                    RowHashes.start(hashes, start, parts, rows);
                } else {
                    RowHashes.then(hashes, parts, rows);
                }
            }
            RowHashes.mix(hashes, rows);
            if (nullSlot != Shape.Group.NEVER_NULL) {
                RowHashes.clearNulls(hashes, (boolean[]) store.array(nullSlot), from, rows);
            }
        }
    }
}
