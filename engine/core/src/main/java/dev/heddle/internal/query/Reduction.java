package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** A collector's containers, one for each chunk of a parallel loop, which are combined in the order of the chunks. */
final class Reduction<A, R> {
    private final RunContext context;
    private final Collector<? super Row, A, R> collector;
    private final Supplier<A> supplier;
    private final BiConsumer<A, ? super Row> accumulator;
    private final RowLoop loop;

    /** Each place is written by the one thread that runs its chunk. */
    private final List<@Nullable A> parts;

    Reduction(RunContext context, Collector<? super Row, A, R> collector, Function<Object, RowLoop> loops, int chunks) {
        this.context = context;
        this.collector = collector;
        supplier = collector.supplier();
        accumulator = collector.accumulator();
        loop = loops.apply(accumulator);
        parts = new ArrayList<>(Collections.nCopies(chunks, null));
    }

    void visit(TableQuery query, long token, Table table, int from, int to) {
        int chunk = context.laneOfThisThread("its collector").chunk;
        A known = parts.get(chunk);
        A part = known != null ? known : supplier.get();
        parts.set(chunk, part);
        for (int row = from; row < to; ) {
            row = loop.accumulate(accumulator, part, query, token, table, row, to);
        }
    }

    R finish() {
        A whole = parts.stream()
                .filter(Objects::nonNull)
                .reduce(collector.combiner())
                .orElseGet(supplier);
        return collector.finisher().apply(whole);
    }
}
