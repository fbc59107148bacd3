package dev.heddle.internal.loop;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Completes a server loop's future. It is made with the loop, because what ends the loop may be a full heap, and it may
 * be run again after it has thrown.
 */
final class LoopEnd implements Runnable {
    final CompletableFuture<@Nullable Void> future = new CompletableFuture<>();

    private volatile @Nullable Throwable failure;
    private volatile @Nullable Consumer<Throwable> listener;

    /** The listener hears of it once, before the future fails. */
    void setFailure(Throwable cause, Consumer<Throwable> toTell) {
        failure = cause;
        listener = toTell;
    }

    @Override
    public void run() {
        Throwable cause = failure;
        if (cause == null) {
            future.complete(null);
            return;
        }
        Consumer<Throwable> toTell = listener;
        listener = null;
        try {
            if (toTell != null) {
                toTell.accept(cause);
            }
        } finally {
            future.completeExceptionally(cause);
        }
    }
}
