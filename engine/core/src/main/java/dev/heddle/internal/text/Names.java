package dev.heddle.internal.text;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The names of systems, observers and sets. */
public final class Names {
    private Names() {}

    public static String require(String name) {
        if (requireNonNull(name, "A name is null.").isBlank()) {
            throw new IllegalArgumentException("A name is blank; give one that errors and ordering can use.");
        }
        return name;
    }

    /** Whether a system or observer belongs to one of Heddle's plugins. */
    public static boolean isHeddlesOwn(String name) {
        return name.startsWith("heddle.");
    }

    /** A sentence that suggests the nearest known name, or nothing if none is near. */
    public static String suggestion(String unknown, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(name -> editDistance(unknown, name)))
                .filter(nearest -> editDistance(unknown, nearest) <= Math.max(2, unknown.length() / 3))
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
    }

    private static int editDistance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int row = 1; row <= from.length(); row++) {
            int diagonal = costs[0]++;
            for (int column = 1; column <= to.length(); column++) {
                int replaced = diagonal + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1);
                diagonal = costs[column];
                costs[column] = Math.min(replaced, Math.min(diagonal, costs[column - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
