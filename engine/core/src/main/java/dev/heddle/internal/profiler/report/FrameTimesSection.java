package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.analysis.Measurements.FrameTime;
import dev.heddle.internal.text.Words;
import java.util.List;

/** The times of the latest frames, on a scale that a few slow ones do not stretch. */
final class FrameTimesSection {
    private static final int MOST_COLUMNS = 200;
    private static final int MOST_TICKS = 5;

    private FrameTimesSection() {}

    static void write(Markup page, Measurements measured) {
        List<FrameTime> times = measured.times();
        long[] sorted = times.stream().mapToLong(FrameTime::nanos).sorted().toArray();
        long slowest = sorted[sorted.length - 1];
        long wanted = Math.max(1, Math.min(slowest, 2 * sorted[(sorted.length - 1) * 95 / 100]));
        long step = TimeAxis.step(wanted, MOST_TICKS);
        long ceiling = (wanted + step - 1) / step * step;
        int perColumn = (times.size() + MOST_COLUMNS - 1) / MOST_COLUMNS;

        page.open("section", "id", "frame-times").element("h2", "Frame times");
        page.hint((times.size() < measured.frames().runs() ? "The latest " : "") + Words.count(times.size(), "frame")
                + "."
                + (perColumn > 1
                        ? " A column is " + perColumn + " frames: dark up to their mean, and pale up to their slowest."
                        : "")
                + (slowest > ceiling
                        ? " A triangle marks a frame beyond the scale; the slowest here took "
                                + Words.time((double) slowest) + "."
                        : ""));
        page.div("plot");
        for (long tick = 0; tick <= ceiling; tick += step) {
            page.open("div", "class", "level", "style", "bottom:" + Markup.percent((double) tick / ceiling))
                    .element("span", TimeAxis.label(tick))
                    .close();
        }
        page.div("columns");
        for (int from = 0; from < times.size(); from += perColumn) {
            writeColumn(page, times.subList(from, Math.min(times.size(), from + perColumn)), ceiling);
        }
        page.close().close();
        page.div("ends hint")
                .element("span", "frame " + Words.number(times.get(0).number()))
                .element(
                        "span",
                        "frame " + Words.number(times.get(times.size() - 1).number()))
                .close()
                .close();
    }

    private static void writeColumn(Markup page, List<FrameTime> frames, long ceiling) {
        double mean = frames.stream().mapToLong(FrameTime::nanos).average().orElseThrow();
        double slowest =
                (double) frames.stream().mapToLong(FrameTime::nanos).max().orElseThrow();
        String first = Words.number(frames.get(0).number());
        String tip = frames.size() == 1
                ? "Frame " + first + ": " + Words.time(slowest)
                : "Frames " + first + " to "
                        + Words.number(frames.get(frames.size() - 1).number()) + ": mean " + Words.time(mean)
                        + ", slowest " + Words.time(slowest);
        page.open("span", "class", slowest > ceiling ? "beyond" : "", "data-tip", tip)
                .element("b", "", "style", "height:" + Markup.percent(Math.min(1, slowest / ceiling)))
                .element("i", "", "style", "height:" + Markup.percent(Math.min(1, mean / ceiling)))
                .close();
    }
}
