package dev.heddle.internal.replay;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.format.Damaged;
import dev.heddle.internal.format.LogReader;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.frame.Taken;
import dev.heddle.internal.frame.Tap;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.snapshot.frozen.Unfit;
import dev.heddle.internal.snapshot.image.LogBlock;
import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.world.Externals;
import dev.heddle.internal.world.WorldState;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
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
public final class Replayer implements Tap, Externals.Interceptor, Closeable {
    private final Engine engine;
    private final InputStream in;
    private final LogReader reader;
    private final Gaps gaps = new Gaps();
    private final Verdict verdict;
    private volatile boolean ended;

    /** The place of each of the recorded app's externals in the log's list. */
    private final Map<Externals.Key, Integer> externals = new HashMap<>();

    private final Set<String> unloggedOwners = new HashSet<>();

    /** A block that has been read but not run. */
    private @Nullable LogBlock waiting;

    private @Nullable Script running;
    private @Nullable Script farewell;

    public Replayer(Engine engine, InputStream in) throws IOException {
        this.engine = engine;
        this.in = in;
        reader = new LogReader(in);
        verdict = new Verdict(reader.version());
    }

    /** Restores the log's own start, or else a later snapshot, and moves to the frame after that. */
    public void begin(@Nullable Checkpoint later) throws IOException {
        LogBlock.State start = startOf(reader);
        readExternals();
        for (long skipped = 1; later != null && skipped < later.blocks; skipped++) {
            peek();
            waiting = null;
        }
        engine.betweenFrames.attach("Replaying", () -> {
            WorldState.of(engine.world()).externals.interceptor = this;
            return this;
        });
        restore(later != null ? later.taken : Taken.fromFile(start.image()));
        if (later != null && later.wasCompared) {
            verdict.check(true);
        }
    }

    private void readExternals() {
        Externals recorded = new Externals();
        try {
            Script.externalsIn(peek()).forEach(owner -> externals.put(recorded.add(owner), externals.size()));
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

    private void restore(Taken taken) {
        engine.betweenFrames
                .restore(taken)
                .forEach(difference -> gaps.add("The app is not the one that was recorded. " + difference));
        verdict.goOnFrom(taken.image().clocks().frame());
    }

    /** Runs up to the end of the next frame, and says whether there was one and it agreed. */
    public boolean nextFrame() throws IOException {
        if (ended) {
            throw new IllegalStateException("The replay is closed. Open another.");
        }
        while (verdict.holds()) {
            LogBlock block = peek();
            verdict.closedEarly = block != null && engine.isClosed();
            if (block == null || verdict.closedEarly) {
                return false;
            }
            // A block that does not fit the app stays waiting, so that asking again cannot skip it.
            if (block instanceof LogBlock.State state) {
                restore(Taken.fromFile(state.image()));
                waiting = null;
            } else {
                Script script = parse((LogBlock.Frame) block);
                waiting = null;
                run(script);
                if (script.hasFrame) {
                    return verdict.holds();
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

    private Script parse(LogBlock.Frame block) throws Damaged {
        try {
            return new Script(block, engine.betweenFrames.newThawer());
        } catch (Unfit unfit) {
            throw new IllegalArgumentException(
                    "The log does not fit the app after frame " + verdict.frame + ": " + unfit.explain(),
                    unfit.getCause());
        } catch (RuntimeException senseless) {
            throw Damaged.because("the inputs after frame " + verdict.frame + " make no sense ("
                    + Excerpt.ofName(senseless.toString()) + ")");
        }
    }

    private void run(Script script) {
        enter(script);
        // The frame may close the app, and its farewell then follows at once.
        farewell = script.hasFrame ? peekFarewell() : null;
        try {
            script.calls.forEach(call -> call.accept(engine));
            if (!script.hasFrame && !script.closes) {
                engine.betweenFrames.runIfPossible(this::check);
            }
            // No script is running if the app has closed where the recorded one did not.
            if (running == null
                    ? waiting != null
                    : (running.failed || !script.polls.areAllUsed() || !running.polls.areAllUsed())) {
                verdict.differ();
            }
        } catch (SystemFailure failure) {
            verdict.fail(running != null && running.failed);
            throw failure;
        } finally {
            running = null;
            farewell = null;
        }
    }

    private @Nullable Script peekFarewell() {
        try {
            return peek() instanceof LogBlock.Frame next && Script.closes(next) ? parse(next) : null;
        } catch (IOException | IllegalArgumentException thrownAgainInItsTurn) {
            return null;
        }
    }

    private void enter(Script script) {
        verdict.failedAsRecorded = false;
        running = script;
        script.gaps.forEach(gaps::add);
        verdict.callsSinceAgreed += script.inboxCalls;
    }

    @Override
    public boolean hasEnded() {
        return ended;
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
            verdict.beginFrame(number);
        }
    }

    /**
     * What systems send to their own app is in the log already. Calls are answered, so that no future is left pending.
     */
    @Override
    public int drain(QueuedInbox inbox, Recipient world) {
        Script script = running;
        if (script == null) {
            return inbox.drain(world);
        }
        script.deliveries.forEach(delivery -> delivery.accept(world));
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
        return script.deliveries.size();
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
    public void farewellBegins() {
        if (farewell != null) {
            enter(farewell);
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
            verdict.check(ImageHash.of(engine.betweenFrames.takeClaimed().image()) == running.checksum.getAsLong());
        } catch (Throwable unsavable) {
            gaps.add("In frame " + verdict.frame + " the replay had no checksum: " + Gaps.reasonOf(unsavable));
            // The recorded world could be saved, so this is another. Running out of memory shows nothing.
            if (!(unsavable instanceof VirtualMachineError)) {
                verdict.check(false);
            }
        }
    }

    public boolean agrees() {
        return verdict.agrees();
    }

    public OptionalLong firstDifferentFrame() {
        return verdict.firstDifferent;
    }

    public long lastAgreedFrame() {
        return verdict.lastAgreed;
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
        return Stream.concat(Stream.of(verdict + (wasCutShort() ? " The log was cut short." : "")), gaps().stream())
                .collect(Collectors.joining("\n"));
    }
}
