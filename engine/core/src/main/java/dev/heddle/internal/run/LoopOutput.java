package dev.heddle.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets the bodies of a context's loops produce values in row order, whichever threads run them.
 *
 * <p>In a parallel loop each chunk fills a list of its own, and the context's thread passes the lists on when the loop
 * ends.
 */
public final class LoopOutput<T> {
    private final RunContext context;
    private final String description;
    private final Consumer<T> sink;
    private final List<@Nullable List<T>> byChunk = new ArrayList<>();
    private int chunks;

    public LoopOutput(RunContext context, String description, Consumer<T> sink) {
        this.context = context;
        this.description = description;
        this.sink = sink;
        context.parallelRun().addOutput(this);
        context.app.storage().onTrim(byChunk::clear);
    }

    public void add(T value) {
        if (!context.isInParallelLoop()) {
            context.requireSequential(description);
            sink.accept(value);
            return;
        }
        int chunk = context.laneOfThisThread(description).chunk;
        List<T> values = byChunk.get(chunk);
        if (values == null) {
            values = new ArrayList<>();
            byChunk.set(chunk, values);
        }
        values.add(value);
    }

    void beginLoop(int newChunks) {
        chunks = newChunks;
        while (byChunk.size() < chunks) {
            byChunk.add(null);
        }
    }

    /** What a failed loop produced depends on timing, so it is dropped. */
    void endLoop(boolean succeeded) {
        for (int chunk = 0; chunk < chunks; chunk++) {
            List<T> values = byChunk.get(chunk);
            if (values != null) {
                if (succeeded) {
                    values.forEach(sink);
                }
                values.clear();
            }
        }
    }
}
