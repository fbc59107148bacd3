package dev.heddle.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Checks the invariants of a world's storage, while nothing else uses it. */
public final class StorageAudit {
    private StorageAudit() {}

    public static void check(World world) {
        check((Storage) field(world, "storage"));
    }

    public static int tableCount(World world) {
        return ((Storage) field(world, "storage")).tables.count();
    }

    static void check(Storage storage) {
        Set<Integer> slots = new HashSet<>();
        int rows = 0;
        for (int index = 0; index < storage.tables.count(); index++) {
            Table table = storage.tables.get(index);
            rows += table.size();
            Arrays.stream(table.sparse).forEach(column -> check(column, table.size()));
            for (int row = 0; row < table.size(); row++) {
                long id = table.idAt(row);
                require(
                        storage.tableOf(id) == table && RowAddress.row(storage.addressOf(id)) == row,
                        id,
                        "does not locate back to its row");
                require(slots.add((int) id), id, "shares its slot with another live entity");
            }
        }
        assertThat(storage.entityCount())
                .as("the entity count against the tables' sizes")
                .isEqualTo(rows);
        long[] free = (long[]) field(storage.ids, "free");
        for (long id : Arrays.copyOf(free, (int) field(storage.ids, "freeCount"))) {
            require(storage.tableOf(id) == null, id, "is both free and alive");
            require(slots.add((int) id), id, "is free, but its slot is in use or free twice");
        }
    }

    private static void check(SparseColumn column, int rows) {
        BitSet present = BitSet.valueOf((long[]) field(column, "words"));
        assertThat(present.length()).as("the last row with a sparse type").isLessThanOrEqualTo(rows);
        assertThat(field(column, "count")).as("the count of a sparse type").isEqualTo(present.cardinality());
    }

    private static void require(boolean holds, long id, String otherwise) {
        if (!holds) {
            throw new AssertionError(Entity.fromBits(id) + " " + otherwise);
        }
    }

    private static Object field(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException moved) {
            throw new LinkageError("The audit no longer matches the storage", moved);
        }
    }
}
