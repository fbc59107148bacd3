package dev.heddle.internal.persist.image;

import dev.heddle.Entity;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value for each row of a table, column by column. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface Cells {
    /** A row's value, frozen. */
    @Nullable
    Object at(int row);

    /** An array of a primitive type. */
    record Primitives(Object array) implements Cells {
        @Override
        public Object at(int row) {
            return Array.get(array, row);
        }
    }

    /** Entities. One is null if its bits are 0 and its flag is set. */
    record Entities(long[] bits, boolean[] nulls) implements Cells {
        @Override
        public @Nullable Object at(int row) {
            return bits[row] == 0 && nulls[row] ? null : Entity.fromBits(bits[row]);
        }
    }

    /** Frozen values. */
    record Values(@Nullable Object[] frozen) implements Cells {
        @Override
        public @Nullable Object at(int row) {
            return frozen[row];
        }
    }

    /**
     * Records of one form, with cells for each of its fields.
     *
     * @param nulls which rows have no record; null for a component, which is never null
     */
    record Records(Form form, List<Cells> fields, boolean @Nullable [] nulls) implements Cells {
        @Override
        public @Nullable Object at(int row) {
            return nulls != null && nulls[row]
                    ? null
                    : Frozen.ofRow(
                            form, fields.stream().map(field -> field.at(row)).toArray());
        }
    }
}
