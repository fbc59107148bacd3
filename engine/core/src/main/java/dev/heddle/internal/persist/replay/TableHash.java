package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.internal.schema.hash.RowHashes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one table of an image adds to its {@link ImageHash}. It keeps each component's share, so that the same table of
 * a later image need hash only the components that differ. Comparing arrays costs a small part of hashing them.
 */
final class TableHash {
    private final TableImage table;
    private final long ofIds;
    private final long[] ofComponents;

    TableHash(TableImage table, @Nullable TableHash earlier, CellsHash cells) {
        this.table = table;
        TableHash same = earlier != null && hasRowsAndTypesOf(earlier.table) ? earlier : null;
        ofIds = same != null ? same.ofIds : sumOfMixed(table.ids());
        ofComponents = new long[table.components().size()];
        for (int index = 0; index < ofComponents.length; index++) {
            TableImage.Component component = table.components().get(index);
            Cells values = component.values();
            if (values != null && !HostBookkeeping.isLeftOut(component.type())) {
                ofComponents[index] = same != null
                                && cells.hashAlike(
                                        values,
                                        same.table.components().get(index).values())
                        ? same.ofComponents[index]
                        : cells.sum(table.ids(), values);
            }
        }
    }

    long sum() {
        return ofIds + RowHashes.sum(ofComponents, ofComponents.length);
    }

    private boolean hasRowsAndTypesOf(TableImage other) {
        List<TableImage.Component> components = table.components();
        boolean same = components.size() == other.components().size();
        for (int index = 0; same && index < components.size(); index++) {
            same = components
                    .get(index)
                    .type()
                    .equals(other.components().get(index).type());
        }
        return same && Arrays.equals(table.ids(), other.ids());
    }

    private static long sumOfMixed(long[] ids) {
        long sum = 0;
        for (long id : ids) {
            sum += Hashes.mix(id);
        }
        return sum;
    }
}
