package dev.heddle.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.ParallelFor;
import dev.heddle.internal.storage.ComponentType;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A system's parallel loops over numbers. Its thread sets the body before the loop is published. */
public final class IndexedLoop implements ParallelFor, ParallelWork {
    private static final String WHAT = "its parallelFor";

    private final RunContext context;
    private @Nullable IntConsumer body;

    public IndexedLoop(RunContext context) {
        this.context = context;
    }

    @Override
    public void run(int count, IntConsumer newBody) {
        requireNonNull(newBody, "The loop's body is null.");
        context.requireRunning(WHAT);
        ParallelRun run = context.parallelRun();
        if (count < 0) {
            throw new IllegalArgumentException(
                    context.subject() + " asks for a loop over " + count + " indexes. Give 0 or more.");
        }
        body = newBody;
        try {
            run.execute(this, count, true);
        } finally {
            body = null;
        }
    }

    @Override
    public Commands commands() {
        context.requireRunning(WHAT);
        return context.commandsOfThisThread();
    }

    @Override
    public boolean hasRows() {
        return false;
    }

    @Override
    public boolean writes(ComponentType type) {
        return false;
    }

    @Override
    public int visit(int from, int to) {
        IntConsumer running = requireNonNull(body);
        for (int index = from; index < to; index++) {
            try {
                running.accept(index);
            } catch (Throwable thrown) {
                if (!context.faults().parallelIndexFailed(thrown, index)) {
                    throw thrown;
                }
            }
        }
        return to - from;
    }
}
