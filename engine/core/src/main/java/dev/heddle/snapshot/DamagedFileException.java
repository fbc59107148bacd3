package dev.heddle.snapshot;

import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;

/**
 * That some bytes are not a whole snapshot, input log or encoded value that this version can read: they are empty, cut
 * short, damaged, too many, newer or of another kind. The message says which. Any thread may hold one.
 */
public final class DamagedFileException extends IOException {
    private static final long serialVersionUID = 1L;

    DamagedFileException(Path file, Damaged damage) {
        this(subjectOf(file), damage);
    }

    static String subjectOf(Path file) {
        return "The file " + Words.quote(file.toString());
    }

    DamagedFileException(String subject, Damaged damage) {
        super(damage.about(subject));
    }
}
