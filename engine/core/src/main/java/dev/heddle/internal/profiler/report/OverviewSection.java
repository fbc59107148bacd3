package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Conclusion;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import java.util.List;

/** The report's opening: the verdict, the headline figures and how busy each thread was. */
final class OverviewSection {
    private static final int MOST_LABELLED_THREADS = 4;

    private OverviewSection() {}

    static void write(Markup page, Measurements measured) {
        writeConclusion(page, measured);
        page.open("div", "id", "headlines", "class", "tiles");
        writeTile(page, "Median frame", Words.time(measured.frames().p50()));
        writeTile(page, "p99 frame", Words.time(measured.frames().p99()));
        writeTile(page, "Slowest frame", Words.time(measured.frames().max()));
        writeTile(
                page,
                "Predicted speed-up on " + measured.explainedCores() + " cores",
                Words.times(measured.predictedSpeedUp(measured.explainedCores())));
        page.open("div", "id", "utilisation", "class", "tile");
        if (measured.threads() <= MOST_LABELLED_THREADS) {
            writeThreadRows(page, measured.utilisation());
        } else {
            writeThreadColumns(page, measured.utilisation());
        }
        page.close().close();
    }

    static void writeConclusion(Markup page, Measurements measured) {
        page.open("div", "id", "verdict");
        Conclusion.of(measured, Runtime.getRuntime().availableProcessors())
                .forEach(sentence -> page.element("p", sentence));
        page.close();
    }

    static void writeTile(Markup page, String label, String figure) {
        page.open("div", "class", "tile")
                .element("small", label)
                .element("strong", figure)
                .close();
    }

    private static void writeThreadRows(Markup page, List<Double> busy) {
        page.element("small", "Time that each thread was busy").open("div", "class", "threads");
        for (int lane = 0; lane < busy.size(); lane++) {
            page.element("span", Lanes.nameOf(lane))
                    .open("span", "class", "meter")
                    .element("i", "", "style", "width:" + Markup.percent(busy.get(lane)))
                    .close()
                    .element("span", Words.percent(busy.get(lane)));
        }
        page.close();
    }

    private static void writeThreadColumns(Markup page, List<Double> busy) {
        List<Double> helpers = busy.stream().skip(1).sorted().toList();
        page.element(
                        "small",
                        "Busy: driver " + Words.percent(busy.get(0)) + ", " + helpers.size() + " helpers "
                                + Words.percent(helpers.get(0)) + " to "
                                + Words.percent(helpers.get(helpers.size() - 1)))
                .open("div", "class", "columns");
        for (int lane = 0; lane < busy.size(); lane++) {
            page.open("span", "data-tip", Lanes.nameOf(lane) + ": " + Words.percent(busy.get(lane)) + " busy")
                    .element("i", "", "style", "height:" + Markup.percent(busy.get(lane)))
                    .close();
        }
        page.close();
    }
}
