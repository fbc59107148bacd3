package dev.heddle.internal.persist.replay;

import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.frame.InputInterceptor;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.format.LogWriter;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.world.Externals;
import dev.heddle.internal.world.WorldState;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Logs an app's inputs, a block for each frame.
 *
 * <p>All belongs to the holder of the driver lock but the {@link LogOutput}. Nothing that goes wrong with the log
 * disturbs the app, not even an {@link Error}: it becomes a gap, or ends the recording.
 */
public final class InputRecorder implements InputInterceptor, Closeable {
    private final Engine engine;
    private final WorldState state;
    private final int checksumPeriod;
    private final LogOutput output;
    private final PollLogger polls;
    private final Gaps gaps = new Gaps();
    private final ImageHash checksums = new ImageHash();
    private final Set<String> undeclared = new HashSet<>();
    private final Warning warning = new Warning();
    private final List<LogBlock.Input> inputs = new ArrayList<>();

    private volatile @Nullable Thread latestDriver;
    private volatile boolean driving;

    private long frame;
    private boolean startedInThisCall;
    private boolean latestFrameChecked = true;
    private boolean hostsFrame;
    private boolean inShutdown;

    /** The count of direct changes that the log accounts for. */
    private long changesSeen;

    /** Writes the start of the log, for the holder of the driver lock. */
    public InputRecorder(Engine engine, Image start, OutputStream out, int checksumPeriod) throws IOException {
        this.engine = engine;
        this.checksumPeriod = checksumPeriod;
        state = WorldState.of(engine.world());
        frame = start.clocks().frame();
        changesSeen = state.access.changes();
        LogWriter writer = new LogWriter(out);
        writer.write(new LogBlock.State(start));
        List<@Nullable Object> owners = state.externals.keys().stream()
                .<@Nullable Object>map(Externals.Key::owner)
                .toList();
        if (!owners.isEmpty()) {
            writer.write(new LogBlock.Frame(List.of(InputKind.EXTERNALS.of(owners))));
        }
        output = new LogOutput(out, writer, this::noteFailure);
        polls = new PollLogger(this, state);
        state.externals.interceptor = polls;
    }

    /** Whether a replay will run the code that is running now. Any thread may ask. */
    boolean isLogging() {
        return driving && !hasEnded();
    }

    public List<String> gaps() {
        return gaps.list();
    }

    @Override
    public boolean hasEnded() {
        return output.hasEnded();
    }

    @Override
    public void drivingBegins() {
        latestDriver = Thread.currentThread();
        startedInThisCall = false;
        noteDirectChanges();
        driving = true;
    }

    @Override
    public void drivingEnds(boolean appHasFailed) {
        driving = false;
        changesSeen = state.access.changes();
        if (appHasFailed) {
            flush(/* failed= */ true);
        } else if (startedInThisCall && !engine.isClosing()) {
            // Startup ran alone, and a checkpoint of this moment must find it.
            addChecksum();
            flush();
        }
    }

    @Override
    public void startupBegins() {
        startedInThisCall = true;
        add(InputKind.START.of());
    }

    @Override
    public void frameBegins(long number, long nanos, boolean whole, long leastCap) {
        if (startedInThisCall && !hasEnded()) {
            // The frame's own call will run it, with no chance for the app to close in between.
            inputs.remove(InputKind.START.of());
        }
        startedInThisCall = false;
        frame = number;
        hostsFrame = !whole;
        add(whole ? InputKind.FRAME.of(number, nanos, leastCap) : InputKind.BEGIN.of(number, nanos));
    }

    @Override
    public void hostStepBegins(long nanos) {
        add(InputKind.STEP.of(nanos));
    }

    @Override
    public void frameEnded() {
        if (hostsFrame) {
            add(InputKind.END.of());
        }
        latestFrameChecked = frame % checksumPeriod == 0;
        if (latestFrameChecked) {
            addChecksum();
        }
        flush();
    }

    @Override
    public void speedSet(double speed) {
        addSetting(InputKind.SPEED.of(Double.doubleToLongBits(speed)));
    }

    @Override
    public void pausedSet(boolean paused) {
        addSetting(InputKind.PAUSE.of(paused ? 1 : 0));
    }

    @Override
    public void enabledSet(String name, boolean enabled) {
        addSetting(InputKind.ENABLE.of(List.of(name), enabled ? 1 : 0));
    }

    /** What a system sets, it sets again in the replay. */
    private void addSetting(LogBlock.Input setting) {
        if (!driving) {
            changesSeen++;
            add(setting);
        }
    }

    @Override
    public void restoreBegins() {
        checkLatestFrame();
    }

    @Override
    public void restored() {
        latestFrameChecked = true;
        changesSeen = state.access.changes();
        flush();
        try {
            if (!hasEnded()) {
                Image image = new AppImages(engine).takeLocked().image();
                frame = image.clocks().frame();
                output.write(new LogBlock.State(image));
            }
        } catch (Throwable unsaved) {
            // No later frame could be replayed without it.
            output.abandon(unsaved);
        }
    }

    @Override
    public void shutdownBegins() {
        drivingBegins();
        inShutdown = true;
        add(InputKind.CLOSE.of());
    }

    @Override
    public void closed() {
        boolean failed = state.failures.fatal() != null;
        if (inShutdown && !failed) {
            addChecksum();
        }
        flush(inShutdown && failed);
        output.end();
    }

    @Override
    public int drain(QueuedInbox inbox, Recipient world) {
        return inbox.drain(hasEnded() ? world : new Logging(world));
    }

    /** Logs each send before the world has had a chance to change it. */
    private final class Logging implements Recipient {
        private final Recipient world;

        Logging(Recipient world) {
            this.world = world;
        }

        @Override
        public void event(Object event) {
            if (state.observers.anyOf(event.getClass())) {
                freeze(() -> "an event", freezer -> add(CommandLogger.ofEvent(InputKind.EVENT, event, freezer)));
            }
            world.event(event);
        }

        @Override
        public void commands(CommandBuffer buffer) {
            freeze(
                    () -> "submitted commands",
                    freezer -> CommandLogger.of(buffer, freezer).forEach(InputRecorder.this::add));
            world.commands(buffer);
        }

        @Override
        public <T extends @Nullable Object> T call(Function<World, T> function) {
            long before = state.access.changes();
            try {
                return world.call(function);
            } catch (Error error) {
                addGap("In frame " + frame + " a call stopped the app with " + error
                        + ". A replay runs no call, so it will not fail there.");
                throw error;
            } finally {
                if (state.access.changes() == before) {
                    add(InputKind.CALL.of());
                } else {
                    addGap("In frame " + frame
                            + " a call changed the world, or held a write handle. Send an event instead.");
                }
            }
        }

        @Override
        public void callFailed(Throwable thrown) {
            world.callFailed(thrown);
        }
    }

    /** Runs code that copies something for the log, and makes a gap of all that it cannot copy. */
    void freeze(Supplier<String> what, Consumer<Freezer> copying) {
        Freezer freezer = new Freezer(state.rules);
        try {
            copying.accept(freezer);
        } catch (Throwable refusal) {
            addUnlogged(what.get(), refusal);
            return;
        }
        if (freezer.valuesLeftOut() > 0) {
            addGap("In frame " + frame + " the log left the transient parts of " + what.get() + " out.");
        }
        for (String type : freezer.usedTypes().keySet()) {
            if (!state.rules.declared().containsKey(type) && undeclared.add(type)) {
                Warning.once("The input log has the type " + Words.quote(type)
                        + ", which a replay will refuse. Name it in the builder's snapshotRules, with declare.");
            }
        }
    }

    private void addChecksum() {
        try {
            if (!hasEnded()) {
                add(InputKind.CHECKSUM.of(
                        checksums.next(new AppImages(engine).takeLocked().image())));
            }
        } catch (Throwable refusal) {
            addUnlogged("the checksum", refusal);
        }
    }

    void addUnlogged(String what, Throwable cause) {
        try {
            addGap("In frame " + frame + " " + what + " could not be logged: " + Gaps.reasonOf(cause));
        } catch (Throwable noRoomForTheGap) {
            output.abandon(cause);
        }
    }

    private void noteDirectChanges() {
        if (state.access.changes() != changesSeen) {
            addGap("After frame " + frame
                    + " had begun, the World was changed outside any driving call. Send an event instead.");
        }
    }

    private void addGap(String gap) {
        if (!hasEnded()) {
            gaps.add(gap);
            warning.log(() -> "The input log has a gap, so its replay may differ. " + gap);
            add(InputKind.GAP.of(List.of(gap)));
        }
    }

    private void add(LogBlock.Input input) {
        try {
            if (!hasEnded()) {
                inputs.add(input);
            }
        } catch (OutOfMemoryError full) {
            output.abandon(full);
        }
    }

    private void flush() {
        flush(/* failed= */ false);
    }

    /** Ends a block. Nothing may follow a failure in it. */
    private void flush(boolean failed) {
        try {
            polls.endBlock(this::add, gap -> addGap("In frame " + frame + ": " + gap));
            if (failed) {
                add(InputKind.FAILED.of());
            }
            if (!inputs.isEmpty()) {
                output.write(new LogBlock.Frame(inputs));
            }
        } catch (Throwable unlogged) {
            output.abandon(unlogged);
        }
        inputs.clear();
    }

    private void noteFailure(Throwable cause) {
        String gap = "The log ends before frame " + frame + " is whole, because it could not be written: " + cause;
        gaps.add(gap);
        Warning.once(gap);
    }

    @Override
    public void close() throws IOException {
        // Another thread's taking the lock could make the driver's next call fail.
        if (!hasEnded() && latestDriver == Thread.currentThread()) {
            engine.betweenFrames.runIfPossible(this::checkLatestFrame);
        }
        output.endAndRequireWhole();
    }

    private void checkLatestFrame() {
        if (!latestFrameChecked && state.failures.fatal() == null && state.access.changes() == changesSeen) {
            latestFrameChecked = true;
            addChecksum();
            flush();
        }
    }
}
