package dev.heddle.inspector;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Records the app while a page is open, and keeps the latest two logs. The driver writes them, and any thread may read
 * them: a log's pieces are in a lock-free queue, and a frame is announced only after its piece.
 */
final class History {
    /** A log that starts with the snapshot of its first frame. */
    record Span(long first, long last, Collection<byte[]> pieces) {
        InputStream open() {
            return new SequenceInputStream(Collections.enumeration(
                    pieces.stream().map(ByteArrayInputStream::new).toList()));
        }
    }

    private static final long SPAN_NANOS = TimeUnit.SECONDS.toNanos(4);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** A pause in the middle of a frame should not use up the span. */
    private static final long LONGEST_FRAME = TimeUnit.MILLISECONDS.toNanos(250);

    /** A world whose snapshot is slow gets longer spans, so that snapshots take at most a hundredth of the time. */
    private static final int SHARE = 100;

    private final App app;
    private final boolean isWanted;
    private volatile List<Span> spans = List.of();
    private volatile String problem;

    private volatile @Nullable Recording recording;

    // These belong to the driver.
    private long nanosLeft;

    /** What is left of the wait that the latest snapshot has earned, even if its span has ended early. */
    private long costLeft;

    History(App app, boolean isWanted) {
        this.app = app;
        this.isWanted = isWanted;
        problem = isWanted ? "" : "Time travel is off. Start the inspector with timeTravel(plugin).";
    }

    boolean isRecording() {
        return recording != null;
    }

    void afterFrame(World world, long frameNanos, boolean isWatched) {
        if (!isWanted) {
            return;
        }
        long frame = world.resource(Time.class).frame();
        if (recording != null) {
            Span open = spans.get(spans.size() - 1);
            // After a restore the frames' numbers no longer tell their order.
            if (isWatched && frame == open.last() + 1) {
                Span longer = new Span(open.first(), frame, open.pieces());
                spans = spans.size() == 1 ? List.of(longer) : List.of(spans.get(0), longer);
            } else {
                stop();
                spans = List.of();
                nanosLeft = costLeft;
            }
        }
        nanosLeft -= Math.min(frameNanos, LONGEST_FRAME);
        costLeft -= Math.min(frameNanos, LONGEST_FRAME);
        if (isWatched && nanosLeft <= 0) {
            startSpan(frame);
        }
    }

    private void startSpan(long frame) {
        long start = System.nanoTime();
        stop();
        Queue<byte[]> pieces = new ConcurrentLinkedQueue<>();
        try {
            // Closing a log adds a checksum, which shows whether the copy agrees.
            recording = Recording.start(app, into(pieces), Integer.MAX_VALUE);
            Span fresh = new Span(frame, frame, pieces);
            spans = spans.isEmpty() ? List.of(fresh) : List.of(spans.get(spans.size() - 1), fresh);
            problem = "";
            costLeft = SHARE * (System.nanoTime() - start);
            nanosLeft = Math.max(SPAN_NANOS, costLeft);
        } catch (IOException | RuntimeException | OutOfMemoryError refused) {
            spans = List.of();
            problem = "Time travel does not work for this app. " + refused.getMessage();
            nanosLeft = RETRY_NANOS;
        }
    }

    private static OutputStream into(Queue<byte[]> pieces) {
        return new OutputStream() {
            @Override
            public void write(int oneByte) {
                pieces.add(new byte[] {(byte) oneByte});
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                pieces.add(Arrays.copyOfRange(bytes, from, from + length));
            }
        };
    }

    /**
     * Any thread may end the recording, so that the program can start its own. The driver drops the spans after its
     * next frame.
     */
    void close() throws IOException {
        Recording open = recording;
        if (open != null) {
            open.close();
        }
    }

    private void stop() {
        try {
            close();
        } catch (IOException incomplete) {
            spans = List.of();
        }
        recording = null;
    }

    Map<String, Object> status() {
        List<Span> kept = spans;
        return kept.isEmpty()
                ? Map.of("problem", problem)
                : Map.of(
                        "problem",
                        problem,
                        "first",
                        kept.get(0).first(),
                        "last",
                        kept.get(kept.size() - 1).last());
    }

    /**
     * @param present the app at the end of the last span, to compare the copy with, or null if it has failed or is in a
     *     frame
     */
    record Window(List<Span> spans, @Nullable Snapshot present) {}

    /** The spans as they are now, the oldest first. It is for the thread that has the world. */
    Window window() {
        List<Span> kept = spans;
        if (kept.isEmpty()) {
            throw new Refusal(problem.isEmpty() ? "No frame has been recorded since the page was opened." : problem);
        }
        Snapshot present;
        try {
            present = Snapshot.take(app);
        } catch (IllegalStateException notAtRest) {
            present = null;
        }
        return new Window(
                kept.stream()
                        .map(span -> new Span(span.first(), span.last(), List.copyOf(span.pieces())))
                        .toList(),
                present);
    }
}
