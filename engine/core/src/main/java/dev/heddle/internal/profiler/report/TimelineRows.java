package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.Span;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.internal.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A frame's spans as bars in rows: each track has a row for each depth to which its bars nest. */
final class TimelineRows {
    /** The track above the threads' lanes. */
    static final int STAGE_TRACK = -1;

    // A frame with more bars than these keeps its first and its longest, and the rest are joined into blocks.
    private static final int FIRST_BARS = 1_500;
    private static final int LONGEST_BARS = 500;
    private static final int BLOCKS = 500;

    enum Kind {
        STAGE,
        SYSTEM,
        PIECE,
        FLUSH,
        DRAIN,
        JOINED
    }

    /** Its name is that of its stage or system, and its detail is what a tip says after its time. */
    record Bar(Kind kind, String name, Span span, String detail) {}

    private final Map<Integer, List<List<Bar>>> tracks = new HashMap<>();
    private final FrameTrace frame;
    private final boolean isJoined;

    TimelineRows(FrameTrace frame) {
        this.frame = frame;
        List<Bar> bars = barsOf(frame);
        bars.forEach(this::place);
        isJoined = bars.size() > FIRST_BARS + LONGEST_BARS;
        if (isJoined) {
            joinTheLesser(bars);
        }
    }

    /** A track's rows, the outermost first. */
    List<List<Bar>> of(int track) {
        return tracks.getOrDefault(track, List.of());
    }

    boolean isJoined() {
        return isJoined;
    }

    /** In order of their starts, and each after any that holds it. */
    private static List<Bar> barsOf(FrameTrace frame) {
        List<Bar> bars = new ArrayList<>();
        bars.add(new Bar(Kind.DRAIN, "drain", frame.drain(), Words.count(frame.inboxDepth(), "send")));
        // Backwards, because a stage ends after those that ran inside it, and their spans may be equal.
        for (int index = frame.parts().size() - 1; index >= 0; index--) {
            StageRun stage = frame.parts().get(index);
            Span span = new Span(STAGE_TRACK, stage.span().start(), stage.span().end());
            bars.add(new Bar(Kind.STAGE, stage.name(), span, ""));
            stage.parts().stream().filter(system -> !system.isSkipped()).forEach(system -> addBars(system, bars));
        }
        bars.sort(Comparator.<Bar>comparingLong(
                        bar -> bar.span.start() - frame.span().start())
                .thenComparing(bar -> bar.span.nanos() > 0)
                .thenComparingLong(bar -> -bar.span.nanos()));
        return bars;
    }

    private static void addBars(SystemRun system, List<Bar> bars) {
        bars.add(new Bar(Kind.SYSTEM, system.name(), system.span(), Words.count((double) system.rows(), "row")));
        system.pieces().forEach(piece -> bars.add(new Bar(Kind.PIECE, system.name(), piece, "")));
        Span flush = system.flush();
        if (flush != null) {
            bars.add(new Bar(Kind.FLUSH, system.name(), flush, Words.count((double) system.commands(), "command")));
        }
    }

    private void place(Bar bar) {
        List<List<Bar>> rows = tracks.computeIfAbsent(bar.span.lane(), unused -> new ArrayList<>());
        for (List<Bar> row : rows) {
            if (row.get(row.size() - 1).span.end() - bar.span.start() <= 0) {
                row.add(bar);
                return;
            }
        }
        rows.add(new ArrayList<>(List.of(bar)));
    }

    private void joinTheLesser(List<Bar> bars) {
        Set<Bar> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        kept.addAll(bars.subList(0, FIRST_BARS));
        bars.stream()
                .skip(FIRST_BARS)
                .sorted(Comparator.comparingLong(bar -> -bar.span.nanos()))
                .limit(LONGEST_BARS)
                .forEach(kept::add);
        int rowCount = tracks.values().stream().mapToInt(List::size).sum();
        long blockNanos = frame.span().nanos() / Math.max(1, BLOCKS / rowCount);
        tracks.values().forEach(rows -> rows.replaceAll(row -> joined(row, kept, blockNanos)));
    }

    private static List<Bar> joined(List<Bar> row, Set<Bar> kept, long blockNanos) {
        List<Bar> joined = new ArrayList<>();
        int from = 0;
        while (from < row.size()) {
            Bar first = row.get(from);
            int to = from + 1;
            while (to < row.size()
                    && !kept.contains(first)
                    && !kept.contains(row.get(to))
                    && row.get(to).span.start() - first.span.start() <= blockNanos) {
                to++;
            }
            joined.add(to - from == 1 ? first : blockOf(row.subList(from, to)));
            from = to;
        }
        return joined;
    }

    private static Bar blockOf(List<Bar> bars) {
        Span first = bars.get(0).span;
        long working = bars.stream().mapToLong(bar -> bar.span.nanos()).sum();
        return new Bar(
                Kind.JOINED,
                Words.count(bars.size(), "short run"),
                new Span(
                        first.lane(),
                        first.start(),
                        bars.get(bars.size() - 1).span.end()),
                Words.time((double) working) + " of it in the runs");
    }
}
