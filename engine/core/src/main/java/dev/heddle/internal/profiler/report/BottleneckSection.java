package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Bottlenecks;
import dev.heddle.internal.profiler.analysis.LargestCosts;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import java.util.List;
import java.util.stream.Stream;

/** The rankings: the largest costs, and the bottlenecks for each core count beside the predicted speed-up. */
final class BottleneckSection {
    /** The rest are folded away, so that the first screen holds the explanation. */
    private static final int SHOWN_AT_FIRST = 4;

    private BottleneckSection() {}

    static void writeLargestCosts(Markup page, Measurements measured) {
        List<Bottleneck> ranked = LargestCosts.of(measured);
        page.section("costs", "The largest costs").close().div("ranking");
        if (ranked.isEmpty()) {
            page.element("p", "No system, observer or flush takes 1% of the frame.");
        } else {
            page.hint("Each bar is a measured part of the frame, and so the most that a cure can save.");
            writeFolded(page, ranked);
        }
        page.close().close();
    }

    static void write(Markup page, Measurements measured) {
        List<Integer> coreCounts = Stream.concat(
                        Measurements.CORE_COUNTS.stream(), Stream.of(measured.explainedCores()))
                .distinct()
                .sorted()
                .toList();
        page.div("explanation").section("bottlenecks", "What holds it back");
        page.open("div", "class", "switch", "role", "group", "aria-label", "Cores")
                .text("on");
        for (int cores : coreCounts) {
            page.open("button", "data-shows", "cores-" + cores, "aria-pressed", cores == measured.explainedCores())
                    .text(Integer.toString(cores))
                    .close();
        }
        page.text("cores").close().close();
        coreCounts.forEach(cores -> writeRanking(page, measured, cores));
        page.close();
        SpeedUpChart.write(page, measured, coreCounts);
        page.close();
    }

    private static void writeRanking(Markup page, Measurements measured, int cores) {
        List<Bottleneck> ranked = Bottlenecks.of(measured, cores);
        page.open(
                "div",
                "id",
                "cores-" + cores,
                "class",
                cores == measured.explainedCores() ? "ranking panel shown" : "ranking panel");
        if (ranked.isEmpty()) {
            page.element("p", "On " + cores + " cores, nothing that is worth 1% of the frame.");
        } else {
            page.hint("Each bar is the part of the frame that one change is predicted to save on " + cores
                    + " cores. Savings do not add up.");
            writeFolded(page, ranked);
        }
        page.close();
    }

    private static void writeFolded(Markup page, List<Bottleneck> ranked) {
        int shown = Math.min(SHOWN_AT_FIRST, ranked.size());
        writeList(page, ranked.subList(0, shown), 1);
        if (shown < ranked.size()) {
            page.open("details").element("summary", (ranked.size() - shown) + " more");
            writeList(page, ranked.subList(shown, ranked.size()), shown + 1);
            page.close();
        }
    }

    private static void writeList(Markup page, List<Bottleneck> bottlenecks, int firstRank) {
        page.open("ol", "start", firstRank);
        for (Bottleneck bottleneck : bottlenecks) {
            page.open("li").div("finding");
            page.open("div")
                    .element("p", bottleneck.description(), "class", "cause")
                    .element("p", bottleneck.advice(), "class", "advice")
                    .close();
            page.div("saving")
                    .element("strong", Words.percent(bottleneck.saving()))
                    .meter(bottleneck.saving())
                    .close();
            page.close().close();
        }
        page.close();
    }
}
