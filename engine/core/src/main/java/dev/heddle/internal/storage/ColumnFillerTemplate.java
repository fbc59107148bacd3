package dev.heddle.internal.storage;

import dev.heddle.internal.types.Keys;
import org.jspecify.annotations.Nullable;

/** The code that {@link ColumnFiller} copies. See {@link TemplateSpecializer} for what a template may contain. */
final class ColumnFillerTemplate extends ColumnFiller {
    private final Source source;
    private final @Nullable ColumnFiller next;

    ColumnFillerTemplate(Source source, @Nullable ColumnFiller next) {
        this.source = source;
        this.next = next;
    }

    @Override
    void fillAll(int firstRow, int from, int to) {
        for (int index = from; index < to; index++) {
            fill(firstRow + index, index);
        }
    }

    @Override
    void fill(int row, int index) {
        Object component = source.maker().apply(index);
        if (component == null) {
            throw source.refusal(null, index);
        }
        if (component.getClass() != source.type().key && Keys.of(component) != source.type().key) {
            throw source.refusal(Keys.of(component), index);
        }
        source.store().set(row, component);
        if (next != null) {
            next.fill(row, index);
        }
    }
}
