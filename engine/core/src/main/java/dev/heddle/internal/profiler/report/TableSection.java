package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.LargestCosts;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import java.time.Duration;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Every figure of the frame, the drain,the stages, the systems and the observers. Each cell carries its exact value, by
 * which the page sorts.
 */
final class TableSection {
    record Column(String title, ToDoubleFunction<Figures> value, DoubleFunction<String> words) {
        static Column ofTime(String title, Function<Figures, Duration> time) {
            return new Column(title, figures -> (double) time.apply(figures).toNanos(), Words::time);
        }

        static Column ofCount(String title, ToLongFunction<Figures> count) {
            return new Column(
                    title, figures -> (double) count.applyAsLong(figures), value -> Words.number((long) value));
        }

        String textOf(Figures figures) {
            return words.apply(value.applyAsDouble(figures));
        }
    }

    /** The text report has these too, but for the first. */
    static final List<Column> COLUMNS = List.of(
            Column.ofTime("Total", Figures::total),
            Column.ofTime("p50", Figures::p50),
            Column.ofTime("p99", Figures::p99),
            Column.ofTime("Max", Figures::max),
            Column.ofCount("Runs", Figures::runs),
            Column.ofCount("Skips", Figures::skips),
            Column.ofCount("Rows", Figures::rows),
            new Column("ns/row", Figures::nanosPerRow, LargestCosts::perRow),
            new Column(
                    "Bytes/row",
                    figures -> figures.bytesPerRow().orElse(-1),
                    bytes -> bytes < 0 ? "?" : LargestCosts.perRow(bytes)),
            Column.ofCount("Commands", Figures::commands),
            Column.ofTime("Flush", Figures::flushTime));

    private TableSection() {}

    static void write(Markup page, Measurements measured) {
        page.section("figures", "All figures")
                .single(
                        "input",
                        "type",
                        "search",
                        "placeholder",
                        "Filter by name, kind or stage",
                        "aria-label",
                        "Filter")
                .close()
                .hint(
                        "Click a heading to sort. Counts and flush are totals over all frames.A system's time leaves out its flush. An observer's row is one call. Where there are no rows, a run counts as one.");
        page.div("sheet").open("table").open("thead").open("tr");
        Stream.concat(Stream.of("Name", "Kind", "Stage"), COLUMNS.stream().map(Column::title))
                .forEach(title ->
                        page.open("th", "scope", "col").element("button", title).close());
        page.close().close().open("tbody");
        writeRow(page, "frame", "", measured.frames());
        writeRow(page, "drain", "", measured.drains());
        for (Figures stage : measured.frames().parts()) {
            writeRow(page, "stage", stage.name(), stage);
            stage.parts().forEach(system -> writeRow(page, "system", stage.name(), system));
        }
        measured.observers().forEach(observer -> writeRow(page, "observer", "", observer));
        page.close()
                .close()
                .close()
                .element("p", "Nothing matches the filter.", "id", "no-match", "hidden", "")
                .close();
    }

    private static void writeRow(Markup page, String kind, String stage, Figures figures) {
        page.open("tr", "data-kind", kind)
                .element("td", figures.name())
                .element("td", kind)
                .element("td", stage);
        for (Column column : COLUMNS) {
            page.element("td", column.textOf(figures), "data-value", column.value.applyAsDouble(figures));
        }
        page.close();
    }
}
