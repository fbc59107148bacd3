package dev.heddle.internal.persist.image;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities of one table by row, and their components, each type once. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TableImage(long[] ids, List<Component> components) {
    /**
     * One type's values, and their ticks if they were watched. Each has as many as there are rows.
     *
     * @param values {@link Cells.Values} or {@link Cells.Records}, or null if the type was transient
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Component(String type, @Nullable Cells values, long @Nullable [] added, long @Nullable [] changed) {}
}
