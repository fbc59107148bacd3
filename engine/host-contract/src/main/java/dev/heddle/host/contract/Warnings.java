package dev.heddle.host.contract;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects Heddle's warnings until it is closed, and keeps them out of the build's output meanwhile. */
public final class Warnings implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.heddle");
    private final boolean usedParentHandlers = logger.getUseParentHandlers();
    private final List<String> messages = new CopyOnWriteArrayList<>();
    private final Handler handler = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            if (entry.getLevel().equals(Level.WARNING)) {
                messages.add(entry.getMessage());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    private Warnings() {
        logger.addHandler(handler);
        logger.setUseParentHandlers(false);
    }

    public static Warnings capture() {
        return new Warnings();
    }

    public List<String> messages() {
        return List.copyOf(messages);
    }

    @Override
    public void close() {
        logger.removeHandler(handler);
        logger.setUseParentHandlers(usedParentHandlers);
    }
}
