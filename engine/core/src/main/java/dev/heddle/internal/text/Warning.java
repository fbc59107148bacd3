package dev.heddle.internal.text;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A warning that a flood cannot turn into a flood of its own: it is logged the 1st, 2nd, 4th, 8th time, and so on. */
public final class Warning {
    private final AtomicLong count = new AtomicLong();

    public void log(Supplier<String> message) {
        log(message, null);
    }

    public void log(Supplier<String> message, @Nullable Throwable cause) {
        long times = count.incrementAndGet();
        if (Long.bitCount(times) == 1) {
            write(message.get() + " (" + times + " so far)", cause);
        }
    }

    /** For what cannot flood. */
    public static void once(String message) {
        write(message, null);
    }

    private static void write(String message, @Nullable Throwable cause) {
        System.getLogger("dev.heddle").log(System.Logger.Level.WARNING, message, cause);
    }
}
