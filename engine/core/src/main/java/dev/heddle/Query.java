package dev.heddle;

import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have some components and lack others, in the order of table creation and then of row.
 *
 * <p><b>Declaring</b> methods change this query, on the thread that made it. They throw {@link IllegalStateException}
 * once the system's setup has returned or a {@link World} query has been used, and {@link IllegalArgumentException} for
 * a type that no component can have, such as an interface, or for terms that contradict each other.
 *
 * <p><b>Using</b> methods throw {@link IllegalStateException} unless the query's system is running on the calling
 * thread, or the {@link World} that made it is available. Loops and lookups nest freely.
 *
 * <p>The body of a <b>parallel loop</b> writes only its own row and records through {@link Row#commands()}. It may read
 * resources, and any row's components of types that the loop's query does not write. Any other use of a handle throws
 * {@link IllegalStateException}, at every thread count, and so does a nested parallel loop. If rows throw, the first in
 * row order is rethrown, and the system has failed even if it catches that.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Query extends Iterable<Row> {
    /** Requires a component, and returns the handle that reads it. */
    <T> Read<T> read(Class<T> type);

    /**
     * Requires a component, and returns the handle that reads and writes it.
     *
     * @throws IllegalArgumentException if the builder forbids writes to the type
     */
    <T> Write<T> write(Class<T> type);

    /** Reads a component where it is present; see {@link Read#has}. */
    <T> Read<T> readOptional(Class<T> type);

    /**
     * Reads and writes a component where it is present; see {@link Read#has}.
     *
     * @throws IllegalArgumentException if the builder forbids writes to the type
     */
    <T> Write<T> writeOptional(Class<T> type);

    /** Requires all of these components, without access to their values. */
    Query with(Class<?>... types);

    /** Leaves out entities that have any of these components. */
    Query without(Class<?>... types);

    /**
     * Requires at least one of these components. Each call is a requirement of its own.
     *
     * @throws IllegalArgumentException if no type is given
     */
    Query withAny(Class<?>... types);

    /** Lets entities that are {@link Disabled} match too. So does any other term that names that tag. */
    Query includeDisabled();

    /**
     * Requires a component that was added since the system last ran. It counts as reading the component.
     *
     * @throws IllegalStateException for a {@link World} query, which has no last run
     */
    Query added(Class<?> type);

    /**
     * Requires that at least one of these components was added, replaced or written since the system last ran. A
     * system's own writes are not news to its next run. It counts as reading the components.
     *
     * @throws IllegalStateException for a {@link World} query, which has no last run
     * @throws IllegalArgumentException if no type is given
     */
    Query changed(Class<?>... types);

    /** Visits each match in order. This is the fastest row loop. */
    @Override
    void forEach(Consumer<? super Row> body);

    /** Visits each match in order. The row ends when {@code hasNext()} returns false, or with the system's run. */
    @Override
    Iterator<Row> iterator();

    /**
     * Visits each match once, on this thread, in an order that one draw from the generator settles. With direct access
     * it leaves out an entity that no longer matches at its turn, and one that did not at the start.
     */
    void forEachShuffled(RandomGenerator random, Consumer<? super Row> body);

    /** Visits each match on any of the app's threads, with the same result as {@link #forEach}. */
    void parallelForEach(Consumer<? super Row> body);

    /** Visits the matches in order, as runs of adjacent rows whose arrays a {@link Column} gives. */
    void forEachBatch(Consumer<? super Batch> body);

    /** Visits batches on any of the app's threads. Their bounds depend on the data, never on the thread count. */
    void parallelForEachBatch(Consumer<? super Batch> body);

    /**
     * Reduces the matches in a parallel loop. Parts are combined in row order and their bounds depend only on the data,
     * so even a floating-point sum is the same at any thread count. Map rows to values: a row cannot be kept.
     */
    <R> R parallelCollect(Collector<? super Row, ?, R> collector);

    /** The entity's row, in constant time, or null if it is dead or does not match. */
    @Nullable
    Row get(Entity entity);

    /**
     * The only match.
     *
     * @throws IllegalStateException if there is none, or there are several
     */
    Row single();

    /** The only match, or empty if there is none or there are several. */
    Optional<Row> findSingle();

    /** The number of matches. */
    int count();

    /**
     * How many {@linkplain Batch#number() numbers} the batches of a parallel loop would have now. It depends only on
     * the sizes of the matching tables. {@link #forEachBatch} has no more.
     */
    int batchCount();
}
