package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Figures;
import dev.heddle.scheduler.WorkerGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The typical frame and the slowest, with a lane for each thread. Bars are placed in percentages, so zooming only
 * widens their box.
 */
final class TimelineSection {
    /** As many as the style sheet has. */
    private static final int COLOURS = 7;

    private static final int MOST_TICKS = 8;

    /** With more threads than this, the idle ones are counted instead of drawn. */
    private static final int MOST_LANES_IF_IDLE = 8;

    private final Markup page;
    private final Measurements measured;
    private final Map<String, Integer> colours = new HashMap<>();

    private TimelineSection(Markup page, Measurements measured) {
        this.page = page;
        this.measured = measured;
        for (Figures stage : measured.frames().parts()) {
            stage.parts().forEach(system -> colours.put(system.name(), colours.size() % COLOURS));
        }
    }

    static void write(Markup page, Measurements measured) {
        TimelineSection section = new TimelineSection(page, measured);
        page.section("timeline", "Timeline")
                .open("ul", "class", "legend")
                .key("stage", "stage")
                .key("system c0", "system")
                .key("piece c0", "piece of its parallel loop")
                .key("flush", "flush")
                .key("drain", "inbox drain")
                .close()
                .close()
                .hint(
                        "Where a lane is empty, its thread ran no system. Drag across a stretch or double-click a bar to zoom in.");
        measured.typicalFrame().ifPresent(frame -> section.writeFrame("typical", "Typical frame", frame));
        measured.slowestFrame().ifPresent(frame -> section.writeFrame("slowest", "Slowest frame", frame));
        page.close();
    }

    private void writeFrame(String id, String title, FrameTrace frame) {
        TimelineRows rows = new TimelineRows(frame);
        page.open("div", "id", id, "class", "timeline", "data-nanos", lengthOf(frame));
        page.div("heading")
                .element(
                        "h3", title + ": " + Words.time(frame.time()) + " (frame " + Words.number(frame.number()) + ")")
                .div("zoom")
                .element("button", "Zoom in", "data-zoom", "2")
                .element("button", "Zoom out", "data-zoom", "0.5")
                .element("button", "Whole frame", "data-zoom", "0")
                .close()
                .close();
        writeNotes(frame, rows);
        List<Integer> tracks = IntStream.range(TimelineRows.STAGE_TRACK, measured.threads())
                .filter(track -> measured.threads() <= MOST_LANES_IF_IDLE
                        || track <= WorkerGroup.DRIVER_LANE
                        || !rows.of(track).isEmpty())
                .boxed()
                .toList();
        int idle = measured.threads() + 1 - tracks.size();
        if (idle > 0) {
            page.note("Not drawn: " + Words.count(idle, "helper") + " with no work in this frame.");
        }
        page.div("lanes").div("names");
        for (int track : tracks) {
            page.element(
                    "div",
                    track == TimelineRows.STAGE_TRACK ? "stages" : Measurements.nameOfLane(track),
                    "style",
                    "--rows:" + Math.max(1, rows.of(track).size()));
        }
        page.close().open("div", "class", "window", "tabindex", 0).div("tracks");
        writeAxis(lengthOf(frame));
        for (int track : tracks) {
            page.div("track");
            for (List<TimelineRows.Bar> row : rows.of(track)) {
                page.div("row");
                row.forEach(bar -> writeBar(bar, frame));
                page.close();
            }
            page.close();
        }
        page.close().close().close().close();
    }

    private void writeNotes(FrameTrace frame, TimelineRows rows) {
        if (!frame.isWhole()) {
            page.note(
                    "This frame ran too many stages to keep, so its later ones are missing here. The figures count them all.");
        }
        if (rows.isJoined()) {
            page.note(
                    "This frame has too many runs to draw. Its first and its longest are drawn singly, and the rest are joined into grey blocks.");
        }
        long outside = frame.span().nanos() - frame.nanos();
        if (outside > frame.span().nanos() / 20) {
            page.note("The axis includes " + Words.time((double) outside)
                    + " that the host spent between its driving calls.");
        }
    }

    private void writeAxis(long nanos) {
        page.div("axis");
        long step = TimeAxis.step(nanos, MOST_TICKS);
        // A tick at the very end would have no room for its label.
        for (long tick = 0; tick < nanos - nanos / 14; tick += step) {
            page.element("span", TimeAxis.label(tick), "style", "left:" + Markup.percent((double) tick / nanos));
        }
        page.close();
    }

    private void writeBar(TimelineRows.Bar bar, FrameTrace frame) {
        double start = (double) (bar.span().start() - frame.span().start());
        double nanos = (double) bar.span().nanos();
        String name = Words.quote(bar.name());
        String subject = switch (bar.kind()) {
            case STAGE -> "Stage " + bar.name();
            case SYSTEM -> name;
            case PIECE -> "Parallel loop of " + name;
            case FLUSH -> "Flush of " + name;
            case DRAIN -> "Inbox drain";
            case JOINED -> bar.name();
        };
        String colour = switch (bar.kind()) {
            case SYSTEM, PIECE -> " c" + colours.get(bar.name());
            default -> "";
        };
        page.div(bar.kind().name().toLowerCase(Locale.ROOT) + colour)
                .with(
                        "style",
                        "left:" + Markup.percent(start / lengthOf(frame)) + ";width:"
                                + Markup.percent(nanos / lengthOf(frame)))
                .with(
                        "data-tip",
                        subject + ": " + Words.time(nanos) + (bar.detail().isEmpty() ? "" : ", " + bar.detail()))
                .element("span", bar.kind() == TimelineRows.Kind.FLUSH ? "flush " + bar.name() : bar.name())
                .close();
    }

    private static long lengthOf(FrameTrace frame) {
        return Math.max(1, frame.span().nanos());
    }
}
