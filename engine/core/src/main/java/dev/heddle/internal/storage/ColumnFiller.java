package dev.heddle.internal.storage;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.types.Keys;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills one store from one function of a batch spawn, and then calls on the filler of the next store.
 *
 * <p>Each class of function gets its own copy of {@link ColumnFillerTemplate}. The whole chain then compiles into one
 * loop, in which a record that is split into columns is never allocated.
 */
abstract class ColumnFiller {
    private static final TemplateSpecializer COPIES =
            new TemplateSpecializer(MethodHandles.lookup(), ColumnFillerTemplate.class);
    private static final ClassCache<Constructor<?>> BY_FUNCTION = new ClassCache<>(COPIES::constructorOfNew);

    /** One of a batch's functions, and where its components go. */
    record Source(IntFunction<?> maker, ComponentType type, Store store, int position, int count) {
        RuntimeException refusal(@Nullable Class<?> made, int index) {
            return made == null
                    ? Keys.nullComponent(position, count)
                    : new IllegalArgumentException("A function of spawnBatch made a " + type + " for 0 but a "
                            + Keys.nameOf(made) + " for " + index + ". Spawn one batch for each set of types.");
        }
    }

    static ColumnFiller of(Source source, @Nullable ColumnFiller next) {
        return (ColumnFiller) TemplateSpecializer.instantiate(BY_FUNCTION.get(source.maker.getClass()), source, next);
    }

    /**
     * Makes the components of the entities numbered {@code from} up to {@code to}, of which number 0 is in the first
     * row.
     */
    abstract void fillAll(int firstRow, int from, int to);

    abstract void fill(int row, int index);
}
