package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import dev.heddle.SendResult;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.snapshot.ValueCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A world's app, with the input log of all that it has done since its checkpoint. That log is what the journal stores.
 * It is also how a frame that has failed is undone: a new app replays the log up to the frame before. It is for one
 * thread at a time.
 */
final class LoggedApp implements AutoCloseable {
    /** Stands before and after a frame's inputs in the inbox. What fails in between is an input's fault. */
    record InputsMark(boolean opens) {}

    /** The bytes of the log that the journal does not have yet. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares the bytes.
    record Piece(boolean startsLog, boolean hasFrames, byte[] bytes) {}

    private static final class Log extends ByteArrayOutputStream {
        /** Where the snapshot ends, where the last good frame does, and how far the journal has it. */
        int snapshotEnd;

        int goodEnd;
        int taken;

        byte[] range(int from, int to) {
            return Arrays.copyOfRange(buf, from, to);
        }
    }

    /** The most inputs that one frame applies. */
    static final int MOST_INPUTS = 1_024;

    private static final int LONG_LOG_BYTES = 16 << 20;

    private final String id;
    private final WorldSettings settings;
    private final Feed feed;
    private final boolean exists;
    private App app;
    private Recording recording;
    private Log log = new Log();
    private boolean isApplyingInputs;
    private long failures;

    /** Starts a new world if the log is empty. Either way it starts a new log. */
    LoggedApp(String id, WorldSettings settings, Feed feed, byte[] savedLog) throws IOException {
        this.id = id;
        this.settings = settings;
        this.feed = feed;
        Plugin given = settings.plugins().apply(id);
        if (given == null && savedLog.length > 0) {
            throw new IllegalStateException("The journal holds it, but the node's function gives null for its id.");
        }
        exists = given != null;
        app = replay(savedLog, given);
        try {
            recording = record();
        } catch (IOException | RuntimeException | Error unsaved) {
            discard(app);
            throw unsaved;
        }
    }

    private App build(@Nullable Plugin plugin) {
        App.Builder builder = App.builder()
                .threads(1)
                .fixedStep(settings.tick())
                .seed(UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8))
                        .getLeastSignificantBits())
                .inboxCapacity(2 * MOST_INPUTS)
                .onFailure(this::handle)
                .isolateFailures()
                .snapshotRules(settings.rules())
                .snapshotRules(rules -> settings.questions().keySet().forEach(rules::declare))
                .addObserver(
                        InputsMark.class,
                        "heddle.cluster.InputsMark",
                        system -> mark -> isApplyingInputs = mark.opens())
                .addPlugin(new Outbox(id, settings.codecs(), feed::add));
        return (plugin == null ? builder : builder.addPlugin(plugin)).build();
    }

    /** A plugin may hold state, so each app gets its own. */
    private Plugin newPlugin() {
        return requireNonNull(settings.plugins().apply(id), "The node's function now gives null for its id.");
    }

    /** A failure that no input caused would come again after every replay, so the world goes on past it. */
    private void handle(SystemFailure failure) {
        if (isApplyingInputs) {
            throw failure;
        }
        if (Long.bitCount(++failures) == 1) {
            LogBridge.LOG.log(
                    System.Logger.Level.ERROR,
                    "The world '" + id + "' goes on after its failure number " + failures + ".",
                    failure);
        }
    }

    private App replay(byte[] savedLog, @Nullable Plugin plugin) throws IOException {
        isApplyingInputs = false;
        App fresh = build(plugin);
        try {
            if (savedLog.length == 0) {
                fresh.start();
                return fresh;
            }
            try (Replay replay = Replay.open(fresh, new ByteArrayInputStream(savedLog))) {
                replay.runToEnd();
                if (replay.firstDifferentFrame().isPresent() || replay.wasCutShort()) {
                    throw new IllegalStateException(
                            "Its journal does not replay, so its systems are not deterministic. " + replay);
                }
            }
            return fresh;
        } catch (IOException | RuntimeException | Error unopened) {
            discard(fresh);
            throw unopened;
        }
    }

    private Recording record() throws IOException {
        log = new Log();
        // A checksum costs as much as a checkpoint, and a world whose replay differed could not be opened at all.
        Recording started = Recording.start(app, log, Integer.MAX_VALUE);
        log.snapshotEnd = log.size();
        log.goodEnd = log.size();
        return started;
    }

    /** False if the user's function knows no such world. The app is then an empty one. */
    boolean exists() {
        return exists;
    }

    boolean hasLongLog() {
        return log.goodEnd - log.snapshotEnd > LONG_LOG_BYTES;
    }

    World world() {
        return app.world();
    }

    Object decode(byte[] value) {
        return Codecs.decode(ValueCodec.of(app, Codecs.MOST_BYTES), value, Object.class);
    }

    /**
     * Runs a frame that applies these events. If it throws, call {@link #undo}. Receipts cannot be rejected, so they
     * are no inputs.
     */
    void advance(List<Reply> receipts, List<Object> inputs, Duration delta) {
        receipts.forEach(this::send);
        if (!inputs.isEmpty()) {
            send(new InputsMark(true));
            inputs.forEach(this::send);
            send(new InputsMark(false));
        }
        app.advance(delta);
    }

    private void send(Object event) {
        SendResult result = app.inbox().send(event);
        if (result != SendResult.ACCEPTED) {
            throw new IllegalStateException("The app's inbox is " + result
                    + ". Leave its capacity to the cluster, and do not close the app from outside.");
        }
    }

    /** Keeps the frame that has just run, and says whether the app closed itself in it. */
    boolean keepFrame() throws IOException {
        boolean hasClosed = app.isClosed();
        if (hasClosed) {
            Snapshot last = Snapshot.take(app);
            app = build(newPlugin());
            last.restoreInto(app);
            recording = record();
        } else if (!recording.gaps().isEmpty()) {
            // No replay could repeat that frame, so the journal gets its outcome instead.
            checkpoint();
        }
        log.goodEnd = log.size();
        return hasClosed;
    }

    /** Whether the world has been changed since its last frame. Any driving call makes the recording look. */
    boolean wasChangedDirectly() {
        app.start();
        return !recording.gaps().isEmpty();
    }

    /** Goes back to the end of the last frame that was kept. */
    void undo() throws IOException {
        byte[] good = log.range(0, log.goodEnd);
        close();
        app = replay(good, newPlugin());
        feed.dropAfter(Outbox.published(app.world()));
        recording = record();
    }

    void checkpoint() throws IOException {
        recording.close();
        recording = record();
    }

    Piece takePiece() {
        if (!exists) {
            // Only its rejections are stored, so a release that knows the world starts it afresh.
            return new Piece(true, false, new byte[0]);
        }
        Piece piece = new Piece(log.taken == 0, log.goodEnd > log.snapshotEnd, log.range(log.taken, log.goodEnd));
        log.taken = log.goodEnd;
        return piece;
    }

    @Override
    public void close() {
        discard(app);
    }

    private void discard(App unwanted) {
        try {
            unwanted.close();
        } catch (RuntimeException | Error thrown) {
            LogBridge.LOG.log(System.Logger.Level.WARNING, "The world '" + id + "' failed as it was closed.", thrown);
        }
    }
}
