package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Conclusion;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import java.util.List;

/** The report's summaries: the verdict, the headline figures, how busy each thread was, and the inbox. */
final class OverviewSection {
    private static final int MOST_LABELLED_THREADS = 4;

    private OverviewSection() {}

    static void write(Markup page, Measurements measured) {
        writeConclusion(page, measured);
        page.open("div", "id", "headlines", "class", "tiles");
        page.tile("Median frame", Words.time(measured.frames().p50()));
        page.tile("p99 frame", Words.time(measured.frames().p99()));
        page.tile("Slowest frame", Words.time(measured.frames().max()));
        page.tile(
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

    private static void writeThreadRows(Markup page, List<Double> busy) {
        page.element("small", "Time that each thread was busy").div("threads");
        for (int lane = 0; lane < busy.size(); lane++) {
            page.element("span", Measurements.nameOfLane(lane))
                    .meter(busy.get(lane))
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
                .div("columns");
        for (int lane = 0; lane < busy.size(); lane++) {
            page.open(
                            "span",
                            "data-tip",
                            Measurements.nameOfLane(lane) + ": " + Words.percent(busy.get(lane)) + " busy")
                    .element("i", "", "style", "height:" + Markup.percent(busy.get(lane)))
                    .close();
        }
        page.close();
    }

    /** What went through the inbox, and what its drains cost. */
    static void writeInbox(Markup page, Measurements measured) {
        Measurements.InboxCounts inbox = measured.inbox();
        page.open("section", "id", "inbox").element("h2", "Inbox").div("tiles");
        page.tile("Sends delivered", Words.number(inbox.delivered()));
        page.tile("Most waiting at a drain", Words.number(inbox.maxDepth()));
        page.tile("Sends refused", Words.number(inbox.refusals()));
        page.tile("Median drain", Words.time(measured.drains().p50()));
        page.tile("Slowest drain", Words.time(measured.drains().max()));
        page.close().close();
    }
}
