package dev.heddle.bench.footprint;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One row of the table. */
record Figure(String name, String measured, String target, String result) {
    /** A figure with a target. The format shows one number and its unit; the verdict is on the unrounded value. */
    static Figure atMost(String name, String format, double value, double limit) {
        return new Figure(
                name, show(format, value), "at most " + show(format, limit), value <= limit ? "met" : "**missed**");
    }

    static Figure withoutTarget(String name, String format, double value) {
        return new Figure(name, show(format, value), "", "");
    }

    /** The lines of a Markdown table. */
    static List<String> table(List<Figure> figures) {
        return Stream.concat(
                        Stream.of("| Figure | Measured | Target | Result |", "|---|---|---|---|"),
                        figures.stream().map(Figure::row))
                .toList();
    }

    private String row() {
        return "| " + String.join(" | ", name, measured, target, result) + " |";
    }

    private static String show(String format, double value) {
        return String.format(Locale.ROOT, format, value);
    }
}
