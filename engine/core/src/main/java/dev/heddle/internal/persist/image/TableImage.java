package dev.heddle.internal.persist.image;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one table by row, and their components, each type once. A table whose rows differ in their sparse
 * types is saved as several of these, one for each set of types.
 *
 * @param places for such a piece, how many of the world's rows came before each of its own; otherwise null
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TableImage(long[] ids, List<Component> components, int @Nullable [] places) {
    public TableImage(long[] ids, List<Component> components) {
        this(ids, components, null);
    }
    /**
     * One type's values, and their ticks if they were watched. Each has as many as there are rows.
     *
     * @param values {@link Cells.Values} or {@link Cells.Records}, or null if the type was transient
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Component(String type, @Nullable Cells values, long @Nullable [] added, long @Nullable [] changed) {}
}
