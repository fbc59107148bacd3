package dev.heddle.snapshot;

import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;

/**
 * That a file or stream is not a whole snapshot or input log that this version can read: it is empty, cut short,
 * damaged, newer or of another kind. The message says which. Any thread may hold one.
 */
public final class DamagedFileException extends IOException {
    private static final long serialVersionUID = 1L;

    DamagedFileException(Path file, Damaged damage) {
        super(damage.about("The file " + Words.quote(file.toString())));
    }

    /** For a stream. */
    DamagedFileException(Damaged damage) {
        super(damage.about("The stream"));
    }
}
