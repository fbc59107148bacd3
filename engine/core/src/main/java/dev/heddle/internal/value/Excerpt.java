package dev.heddle.internal.value;

import dev.heddle.internal.text.Words;

/** Makes text that may come from a file fit for a message. */
public final class Excerpt {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_SENTENCE = 1_500;

    private Excerpt() {}

    public static String ofName(String name) {
        return "'" + of(name, LONGEST_NAME) + "'";
    }

    static String ofSentence(String sentence) {
        return of(sentence, LONGEST_SENTENCE);
    }

    /** Leaves out the middle, since the end of a name tells most, and the end of a message has the fix. */
    private static String of(String text, int longest) {
        return Words.plain(
                text.length() <= longest
                        ? text
                        : text.substring(0, longest / 2) + "..." + text.substring(text.length() - longest / 2));
    }
}
