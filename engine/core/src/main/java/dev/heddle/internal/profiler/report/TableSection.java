package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Every figure of the frame, the drain, the stages and the systems. Each cell carries its exact value, by which the
 * page sorts.
 */
final class TableSection {
    record Column(String title, ToLongFunction<Figures> value, LongFunction<String> words) {
        static Column ofTime(String title, Function<Figures, Duration> time) {
            return new Column(title, figures -> time.apply(figures).toNanos(), nanos -> Words.time((double) nanos));
        }

        String textOf(Figures figures) {
            return words.apply(value.applyAsLong(figures));
        }
    }

    /** The text report has these too, but for the first. */
    static final List<Column> COLUMNS = List.of(
            Column.ofTime("Total", Figures::total),
            Column.ofTime("p50", Figures::p50),
            Column.ofTime("p99", Figures::p99),
            Column.ofTime("Max", Figures::max),
            new Column("Runs", Figures::runs, Words::number),
            new Column("Skips", Figures::skips, Words::number),
            new Column("Rows", Figures::rows, Words::number),
            new Column("Commands", Figures::commands, Words::number),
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
                        "Click a heading to sort. Counts and flush are totals over all frames. A system's time leaves out its flush.");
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
            page.element("td", column.textOf(figures), "data-value", column.value.applyAsLong(figures));
        }
        page.close();
    }
}
