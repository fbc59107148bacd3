package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.Span;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.SystemRun;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * The kept frames in Chrome's trace event format: a track for frames and stages, one for each thread, and the inbox's
 * counters.
 */
final class ChromeTrace {
    private static final int FRAME_TRACK = 1;
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private final StringJoiner events = new StringJoiner(",\n", "{\"traceEvents\":[\n", "\n]}\n");
    private final long origin;

    /** A stretch of a track. Its arguments are the members of a JSON object. */
    private record Slice(int track, String category, String name, Span span, String arguments) {}

    private ChromeTrace(long origin) {
        this.origin = origin;
    }

    static String of(Measurements measured) {
        ChromeTrace trace = new ChromeTrace(
                measured.kept().isEmpty() ? 0 : measured.kept().get(0).span().start());
        trace.add("M", FRAME_TRACK, "process_name", "", "\"name\":\"Heddle\"");
        trace.nameTrack(FRAME_TRACK, "frames and stages");
        for (int lane = 0; lane < measured.threads(); lane++) {
            trace.nameTrack(trackOf(lane), Measurements.nameOfLane(lane));
        }
        long slowest = measured.slowestFrame().map(FrameTrace::number).orElse(0L);
        measured.kept().forEach(frame -> trace.add(frame, frame.number() == slowest ? "frame (slowest)" : "frame"));
        return trace.events.toString();
    }

    private static int trackOf(int lane) {
        return FRAME_TRACK + 1 + lane;
    }

    private void nameTrack(int track, String name) {
        add("M", track, "thread_name", "", "\"name\":" + jsonString(name));
        add("M", track, "thread_sort_index", "", "\"sort_index\":" + track);
    }

    private void add(FrameTrace frame, String name) {
        add(
                "C",
                FRAME_TRACK,
                "inbox",
                ",\"ts\":" + micros(frame.span().start() - origin),
                "\"depth\":" + frame.inboxDepth() + ",\"refusals\":" + frame.inboxRefusals());
        List<Slice> slices = new ArrayList<>();
        slices.add(new Slice(
                FRAME_TRACK,
                "frame",
                name,
                frame.span(),
                "\"number\":" + frame.number() + ",\"whole\":" + frame.isWhole()));
        slices.add(onLane("drain", "drain", frame.drain(), "\"sends\":" + frame.inboxDepth()));
        for (StageRun stage : frame.parts()) {
            slices.add(new Slice(FRAME_TRACK, "stage", stage.name(), stage.span(), ""));
            stage.parts().forEach(system -> addSlices(system, slices));
        }
        // Viewers nest slices that start together in the order of the file.
        slices.sort(Comparator.<Slice>comparingLong(slice -> slice.span.start() - origin)
                .thenComparingLong(slice -> -slice.span.nanos()));
        for (Slice slice : slices) {
            add(
                    "X",
                    slice.track,
                    slice.name,
                    ",\"cat\":\"" + slice.category + "\",\"ts\":" + micros(slice.span.start() - origin) + ",\"dur\":"
                            + micros(slice.span.nanos()),
                    slice.arguments);
        }
    }

    private static void addSlices(SystemRun system, List<Slice> slices) {
        slices.add(onLane(
                system.isSkipped() ? "skipped" : "system",
                system.name(),
                system.span(),
                "\"rows\":" + system.rows() + ",\"commands\":" + system.commands()));
        system.pieces().forEach(piece -> slices.add(onLane("loop", system.name() + " (parallel loop)", piece, "")));
        Span flush = system.flush();
        if (flush != null) {
            slices.add(onLane("flush", system.name() + " (flush)", flush, "\"commands\":" + system.commands()));
        }
    }

    private static Slice onLane(String category, String name, Span span, String arguments) {
        return new Slice(trackOf(span.lane()), category, name, span, arguments);
    }

    private void add(String phase, int track, String name, String members, String arguments) {
        events.add("{\"ph\":\"" + phase + "\",\"pid\":1,\"tid\":" + track + ",\"name\":" + jsonString(name) + members
                + ",\"args\":{" + arguments + "}}");
    }

    private static String micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }

    /**
     * A JSON string for a UTF-8 file, and not for a page. It escapes only what JSON demands, because Perfetto shows
     * most escapes as they are written and refuses those of surrogates.
     */
    private static String jsonString(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.codePoints().forEach(letter -> {
            if (letter == '"') {
                json.append("\\\"");
            } else if (letter < ' ' || letter == '\\' || letter == 0x7F) {
                // Perfetto would miss the end of a string that ends in a doubled backslash.
                json.append("\\u").append(HexFormat.of().toHexDigits((char) letter));
            } else {
                json.appendCodePoint(Character.getType(letter) == Character.SURROGATE ? REPLACEMENT_CHARACTER : letter);
            }
        });
        return json.append('"').toString();
    }
}
