package dev.heddle.concurrency;

import dev.heddle.app.App;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** One call through an app's inbox, and what became of it. */
final class OneCall {
    private static final long PATIENCE_SECONDS = 5;

    /** Silenced, since every sample's app would warn of its refusal. Held, or the level would be collected with it. */
    private static final Logger LOGGER = Logger.getLogger("dev.heddle");

    static {
        LOGGER.setLevel(Level.OFF);
    }

    private CompletableFuture<String> future;
    int runs;

    void make(App app) {
        future = app.inbox().call(world -> {
            runs++;
            return "answered";
        });
    }

    String fate() {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException failed) {
            return failed.getCause() instanceof RejectedExecutionException ? "refused" : "abandoned";
        } catch (TimeoutException stillPending) {
            return "pending";
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }
}
