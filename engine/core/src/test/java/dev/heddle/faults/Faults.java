package dev.heddle.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;

/** The two kinds of thing that user code can throw, and the check that an app's own threads have gone. */
final class Faults {
    private Faults() {}

    static List<Throwable> ofBothKinds() {
        return List.of(new IllegalStateException("planted"), new StackOverflowError("planted"));
    }

    static Runnable throwing(Throwable fault) {
        return () -> {
            if (fault instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) fault;
        };
    }

    static void assertNoAppThreadIsLeft() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("heddle-app-worker")
                    || thread.getName().equals("heddle-loop")) {
                thread.join(TimeUnit.SECONDS.toMillis(20));
                assertThat(thread.isAlive()).as(thread.getName() + " is alive").isFalse();
            }
        }
    }
}
