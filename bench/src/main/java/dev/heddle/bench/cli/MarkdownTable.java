package dev.heddle.bench.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table whose columns also line up as plain text. */
public final class MarkdownTable {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    public MarkdownTable(String... headings) {
        this.headings = List.of(headings);
        widths = this.headings.stream().mapToInt(String::length).toArray();
    }

    public void add(String... cells) {
        rows.add(List.of(cells));
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], cells[column].length());
        }
    }

    public void print(PrintWriter out) {
        out.println(line(headings::get));
        out.println(line(column -> "-".repeat(widths[column])));
        rows.forEach(row -> out.println(line(row::get)));
        out.flush();
    }

    private String line(IntFunction<String> cells) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> String.format("%-" + widths[column] + "s", cells.apply(column)))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }
}
