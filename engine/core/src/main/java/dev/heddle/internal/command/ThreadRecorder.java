package dev.heddle.internal.command;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Commands that one thread may record for a while.
 *
 * <p>The owner needs no memory ordering: a thread finds itself there only between its own two writes.
 */
public final class ThreadRecorder extends Recorder {
    private final Supplier<IllegalStateException> refusal;
    private @Nullable Thread owner;
    private @Nullable CommandBuffer buffer;

    public ThreadRecorder(Supplier<IllegalStateException> refusal) {
        this.refusal = refusal;
    }

    public void lendToThisThread(CommandBuffer target) {
        if (buffer != target) {
            buffer = target;
        }
        owner = Thread.currentThread();
    }

    public void takeBack() {
        owner = null;
    }

    public boolean belongsToThisThread() {
        return owner == Thread.currentThread();
    }

    @Override
    protected CommandBuffer open() {
        if (!belongsToThisThread() || buffer == null) {
            throw refusal.get();
        }
        return buffer;
    }
}
