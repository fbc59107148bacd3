package dev.heddle.internal.persist.replay;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.frame.InputInterceptor;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.CapturedImage;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.format.LogReader;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.world.DirectAccess;
import dev.heddle.internal.world.Externals;
import dev.heddle.internal.world.WorldState;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drives an app from a log, and takes the place of its inbox and of its externals' sources meanwhile. It is for one
 * thread at a time.
 */
public final class Replayer implements InputInterceptor, Externals.Interceptor, Closeable {
    private final Engine engine;
    private final ImageHash checksums = new ImageHash();
    private final InputStream in;
    private final LogReader reader;
    private final Gaps gaps = new Gaps();
    public final ReplayProgress progress;
    private volatile boolean ended;

    /** The place of each of the recorded app's externals in the log's list. */
    private final Map<Externals.Key, Integer> externals = new HashMap<>();

    private final Set<String> unloggedOwners = new HashSet<>();

    /** A block that has been read but not run. */
    private @Nullable LogBlock waiting;

    private @Nullable DecodedBlock running;
    private @Nullable DecodedBlock shutdown;

    public Replayer(Engine engine, InputStream in) throws IOException {
        this.engine = engine;
        this.in = in;
        reader = new LogReader(in);
        progress = new ReplayProgress(reader.version());
    }

    /** Restores the log's own start, or else a later snapshot, and moves to the frame after that. */
    public void begin(@Nullable Checkpoint later) throws IOException {
        LogBlock.State start = startOf(reader);
        readExternals();
        for (long skipped = 1; later != null && skipped < later.blocks(); skipped++) {
            peek();
            waiting = null;
        }
        engine.betweenFrames.attach("Replaying", () -> {
            WorldState.of(engine.world()).externals.interceptor = this;
            return this;
        });
        restore(later != null ? later.captured() : CapturedImage.fromFile(start.image()));
        if (later != null && later.wasCompared()) {
            progress.check(true);
        }
    }

    private void readExternals() {
        Externals recorded = new Externals();
        try {
            if (peek() instanceof LogBlock.Frame first) {
                InputKind.EXTERNALS
                        .allIn(first)
                        .flatMap(input -> input.values().stream())
                        .forEach(owner -> externals.put(recorded.add(String.valueOf(owner)), externals.size()));
            }
        } catch (IOException thrownAgainInItsTurn) {
            // The snapshot is whole, so the replay can still be opened.
        }
    }

    static LogBlock.State startOf(LogReader reader) throws IOException {
        if (reader.next() instanceof LogBlock.State start) {
            return start;
        }
        throw Damaged.because("it ends before its first snapshot is whole");
    }

    private void restore(CapturedImage captured) {
        DirectAccess access = WorldState.of(engine.world()).access;
        long changes = access.changes();
        new AppImages(engine)
                .restore(captured)
                .forEach(difference -> gaps.add("The app is not the one that was recorded. " + difference));
        if (access.changes() != changes) {
            gaps.add("At frame " + captured.image().clocks().frame()
                    + " an afterRestore listener changed the world, which the recorded app may not have seen.");
        }
        progress.goOnFrom(captured.image().clocks().frame());
    }

    /** Runs up to the end of the next frame, and says whether there was one and it agreed. */
    public boolean nextFrame() throws IOException {
        if (ended) {
            throw new IllegalStateException("The replay is closed. Open another.");
        }
        while (progress.holds()) {
            LogBlock block = peek();
            progress.closedEarly = block != null && engine.isClosed();
            if (block == null || progress.closedEarly) {
                return false;
            }
            // A block that does not fit the app stays waiting, so that asking again cannot skip it.
            if (block instanceof LogBlock.State state) {
                restore(CapturedImage.fromFile(state.image()));
                waiting = null;
            } else {
                DecodedBlock decoded = parse((LogBlock.Frame) block);
                waiting = null;
                run(decoded);
                if (decoded.hasFrame) {
                    return progress.holds();
                }
            }
        }
        return false;
    }

    private @Nullable LogBlock peek() throws IOException {
        if (waiting == null) {
            waiting = reader.next();
        }
        return waiting;
    }

    private DecodedBlock parse(LogBlock.Frame block) throws Damaged {
        try {
            return new DecodedBlock(block, new AppImages(engine).newThawer(Map.of()));
        } catch (ValueException refusal) {
            throw new IllegalArgumentException(
                    "The log does not fit the app after frame " + progress.frame + ": " + refusal.explain(),
                    refusal.getCause());
        } catch (RuntimeException senseless) {
            throw Damaged.because("the inputs after frame " + progress.frame + " make no sense ("
                    + Excerpt.ofName(senseless.toString()) + ")");
        }
    }

    private void run(DecodedBlock decoded) {
        enter(decoded);
        // The frame may close the app, and its shutdown then follows at once.
        shutdown = decoded.hasFrame ? peekShutdown() : null;
        try {
            decoded.calls.forEach(call -> call.accept(engine));
            if (!decoded.hasFrame && !decoded.closes) {
                engine.betweenFrames.runIfPossible(this::check);
            }
            // No script is running if the app has closed where the recorded one did not.
            if (running == null
                    ? waiting != null
                    : (running.failed || !decoded.polls.areAllUsed() || !running.polls.areAllUsed())) {
                progress.differ();
            }
        } catch (SystemFailure failure) {
            progress.fail(running != null && running.failed);
            throw failure;
        } finally {
            running = null;
            shutdown = null;
        }
    }

    private @Nullable DecodedBlock peekShutdown() {
        try {
            return peek() instanceof LogBlock.Frame next && InputKind.CLOSE.isIn(next) ? parse(next) : null;
        } catch (IOException | IllegalArgumentException thrownAgainInItsTurn) {
            return null;
        }
    }

    private void enter(DecodedBlock decoded) {
        progress.failedAsRecorded = false;
        running = decoded;
        decoded.gaps.forEach(gaps::add);
        progress.callsSinceAgreed += decoded.inboxCalls;
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public boolean isReplaying() {
        return !ended;
    }

    @Override
    public void drivingBegins() {
        if (running == null && !ended) {
            throw new IllegalStateException(
                    "The app is being replayed. Drive it with the replay's nextFrame, or close that first.");
        }
    }

    @Override
    public void frameBegins(long number, long nanos, boolean whole, long leastCap) {
        if (running != null) {
            progress.beginFrame(number);
        }
    }

    /**
     * What systems send to their own app is in the log already. Calls are answered, so that no future is left pending.
     */
    @Override
    public int drain(QueuedInbox inbox, Recipient world) {
        DecodedBlock decoded = running;
        if (decoded == null) {
            return inbox.drain(world);
        }
        decoded.deliveries.forEach(delivery -> delivery.accept(world));
        inbox.drain(new Recipient() {
            @Override
            public void event(Object event) {}

            @Override
            public void commands(CommandBuffer buffer) {}

            @Override
            public <T extends @Nullable Object> T call(Function<World, T> function) {
                return world.call(function);
            }

            @Override
            public void callFailed(Throwable thrown) {
                world.callFailed(thrown);
            }
        });
        return decoded.deliveries.size();
    }

    @Override
    public <T> void poll(Externals.Key key, Class<T> type, Consumer<Consumer<T>> source, Consumer<T> handler) {
        Integer place = externals.get(key);
        if (running != null && place != null) {
            running.polls.replayNext(place, type, handler);
            return;
        }
        // A system may have been added to look around, or the log may be from before its source was logged.
        if (running != null && unloggedOwners.add(key.owner())) {
            gaps.add("The log has nothing from outside for " + Words.quote(key.owner())
                    + ", so its source ran in the replay.");
        }
        source.accept(handler);
    }

    @Override
    public void frameEnded() {
        check();
    }

    @Override
    public void shutdownBegins() {
        if (shutdown != null) {
            enter(shutdown);
            waiting = null;
        } else if (running != null && !running.closes) {
            running = null;
        }
    }

    @Override
    public void closed() {
        if (running != null
                && running.closes
                && WorldState.of(engine.world()).failures.fatal() == null) {
            check();
        }
    }

    private void check() {
        if (running == null || running.checksum.isEmpty()) {
            return;
        }
        try {
            progress.check(checksums.next(new AppImages(engine).takeLocked().image()) == running.checksum.getAsLong());
        } catch (Throwable unsavable) {
            gaps.add("In frame " + progress.frame + " the replay had no checksum: " + Gaps.reasonOf(unsavable));
            // The recorded world could be saved, so this is another. Running out of memory shows nothing.
            if (!(unsavable instanceof VirtualMachineError)) {
                progress.check(false);
            }
        }
    }

    public boolean wasCutShort() {
        return waiting == null && reader.wasCutShort();
    }

    public List<String> gaps() {
        return gaps.list();
    }

    @Override
    public void close() throws IOException {
        ended = true;
        in.close();
    }

    @Override
    public String toString() {
        return Stream.concat(Stream.of(progress + (wasCutShort() ? " The log was cut short." : "")), gaps().stream())
                .collect(Collectors.joining("\n"));
    }
}
