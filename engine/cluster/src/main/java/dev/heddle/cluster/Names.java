package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/** Checks the names of worlds and senders. */
final class Names {
    private static final int LONGEST = 200;

    /** A database refuses some control characters, and half a surrogate pair would be stored as another name. */
    private static final Pattern UNFIT = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    private Names() {}

    static String require(String what, String name) {
        if (requireNonNull(name, () -> "The " + what + " is null.").isBlank()
                || name.length() > LONGEST
                || UNFIT.matcher(name).find()) {
            throw new IllegalArgumentException(
                    "The name of the " + what + " is blank, has a control character, or is longer than " + LONGEST
                            + " characters. Give another.");
        }
        return name;
    }
}
