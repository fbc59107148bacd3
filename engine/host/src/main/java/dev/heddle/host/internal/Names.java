package dev.heddle.host.internal;

import static java.util.Objects.requireNonNull;

/** Checks the names of node types, properties and actions. */
public final class Names {
    private Names() {}

    public static String require(String name, String what) {
        if (requireNonNull(name, () -> "The name of " + what + " is null.").isBlank()) {
            throw new IllegalArgumentException("The name of " + what + " is blank; give it one that the host knows.");
        }
        return name;
    }
}
