package dev.heddle.internal.text;

/** Makes text that may come from a file or a network fit for a message. */
public final class Excerpt {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_SENTENCE = 1_500;

    private Excerpt() {}

    public static String ofName(String name) {
        return "'" + of(name, LONGEST_NAME) + "'";
    }

    public static String ofSentence(String sentence) {
        return of(sentence, LONGEST_SENTENCE);
    }

    private static String of(String text, int longest) {
        return Words.plain(Words.shortened(text, longest));
    }
}
