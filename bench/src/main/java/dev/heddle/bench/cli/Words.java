package dev.heddle.bench.cli;

import java.util.Locale;

/** Numbers as they appear in sentences. */
public final class Words {
    private Words() {}

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
