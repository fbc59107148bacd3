package dev.heddle.replication;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A message that a {@link Mirror} has refused, and that has changed nothing. Any thread may hold it. */
public final class BadMessageException extends IOException {
    private static final long serialVersionUID = 1;

    BadMessageException(String problem, @Nullable Throwable cause) {
        super("The message is refused: " + problem, cause);
    }

    static BadMessageException damaged(String fault) {
        return new BadMessageException(fault + ". Drop it, and look at the transport if that happens often.", null);
    }
}
