package dev.heddle.host.internal;

import dev.heddle.SystemFailure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What was thrown for single nodes, kept until the others have had their turn: an app that goes on must not lose their
 * changes.
 */
public final class Failures {
    private static final int MOST_SUPPRESSED = 16;
    private @Nullable RuntimeException first;

    /** A step that keeps what it throws here, unless that has stopped the app. */
    public <T> Consumer<T> guard(Consumer<T> step) {
        return item -> {
            try {
                step.accept(item);
            } catch (SystemFailure stopped) {
                throw stopped;
            } catch (RuntimeException thrown) {
                keep(thrown);
            }
        };
    }

    private void keep(RuntimeException thrown) {
        if (first == null) {
            first = thrown;
        } else if (first != thrown && first.getSuppressed().length < MOST_SUPPRESSED) {
            first.addSuppressed(thrown);
        }
    }

    public void clear() {
        first = null;
    }

    public boolean isEmpty() {
        return first == null;
    }

    /** Throws the first, if there is any, and starts again. */
    public void rethrow() {
        RuntimeException thrown = first;
        first = null;
        if (thrown != null) {
            throw thrown;
        }
    }
}
