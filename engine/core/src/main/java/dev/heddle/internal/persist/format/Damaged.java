package dev.heddle.internal.persist.format;

import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.text.Words;
import java.io.IOException;

/** That some bytes are not a whole snapshot, log or value that this version can read. */
public final class Damaged extends IOException {
    private static final long serialVersionUID = 1L;

    private final String predicate;

    /** The predicate completes a sentence about the input, and may be followed by the fix. */
    Damaged(String predicate) {
        super("The input " + predicate);
        this.predicate = predicate;
    }

    /** The message with another subject, such as "The file 'world.bin'". */
    public String about(String subject) {
        return subject + " " + predicate;
    }

    public static Damaged because(String clause) {
        return new Damaged("is damaged: " + clause + ". Use another copy.");
    }

    static Damaged cutShortAt(long bytes) {
        return new Damaged(
                "is cut short: it ends after " + Words.count((double) bytes, "byte") + ". Use a whole copy.");
    }

    static void require(boolean holds, String otherwise) throws Damaged {
        if (!holds) {
            throw because(otherwise);
        }
    }

    /** The clause has a %s for the name. */
    static void require(boolean holds, String otherwise, String name) throws Damaged {
        if (!holds) {
            throw because(otherwise.replace("%s", Excerpt.ofName(name)));
        }
    }
}
