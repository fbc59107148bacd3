package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets the bodies of a scope's loops produce values in row order, whichever threads run them.
 *
 * <p>In a parallel loop each chunk fills a list of its own, and the scope's thread passes the lists on when the loop
 * ends.
 */
public final class LoopOutput<T> {
    private final Scope scope;
    private final String description;
    private final Consumer<T> sink;
    private final List<@Nullable List<T>> byChunk = new ArrayList<>();
    private int chunks;

    public LoopOutput(Scope scope, String description, Consumer<T> sink) {
        this.scope = scope;
        this.description = description;
        this.sink = sink;
        scope.addOutput(this);
        scope.workspace.storage().onTrim(byChunk::clear);
    }

    /** Adds a value for a live {@code Row} or {@code Batch}. */
    public void add(Object rowOrBatch, T value) {
        Cursor cursor = (Cursor) requireNonNull(rowOrBatch, "The row or batch is null.");
        cursor.requireLive();
        if (!scope.isInParallelLoop()) {
            scope.requireSequential(description);
            sink.accept(value);
            return;
        }
        int chunk = scope.chunkOfThisThread(description);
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
