package dev.heddle.bench;

import java.util.Locale;

/** Numbers as they appear in sentences. */
final class Words {
    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
