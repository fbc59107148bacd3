package dev.heddle.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.profiler.meter.RunMeter;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Tick;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one system or observer. Every handle of that system holds its context, and asks it whether the calling
 * thread may do what it is about to do.
 *
 * <p>A context is <em>declaring</em> while the setup function runs, and afterwards <em>idle</em>, <em>running</em> on
 * one thread, or <em>in a parallel loop</em>. A run with direct access can also be <em>suspended</em> while the
 * observers that it set off run, and those may include its own system.
 *
 * <p>The running thread writes every field. The threads of a parallel loop only read them, after the scheduler has
 * published the loop.
 */
public final class RunContext {
    /** Hears whenever rows that were made earlier stop being valid, or the rules for using them change. */
    public interface Listener {
        /** The number of the run whose rows are valid from now on, and the parallel loop that is open, if one is. */
        void runChanged(long run, @Nullable ParallelWork loop);
    }

    /** What a suspended run needs to go on. */
    public record Suspension(long run, long randomKey, long draws, int sequence, RunFaults faults) {}

    /** This run's place in the total order, with which its writes are stamped. */
    public final Tick tick = new Tick();

    public final AppContext app;
    public final RunOutput output;
    public final RunRandom random;

    /** The output's recorder, which is lent to the running thread. Lookups ask it for every row. */
    private final ThreadRecorder recorder = new ThreadRecorder(() -> refusal("its commands"));

    private final String subject;
    private final FailureMode failureMode;
    private @Nullable Listener listener;
    private boolean declaring = true;
    private boolean direct;
    private @Nullable RunMeter meter;
    private @Nullable ParallelRun parallelRun;
    private @Nullable ParallelWork parallelWork;

    /** It only ever rises, so that no row outlives its run. */
    private long runs;

    private int suspendedRuns;
    private RunFaults faults;

    /** Creates a context. The subject is how messages name it, as in "System 'move'". */
    public RunContext(AppContext app, String name, String subject, FailureMode failureMode) {
        this.app = app;
        this.subject = subject;
        this.failureMode = failureMode;
        output = new RunOutput(app.exchange(), new Origin(name, failureMode == FailureMode.SKIP_ITEM), recorder);
        random = new RunRandom(this, name, app.seed());
        faults = new RunFaults(this, failureMode);
    }

    public String name() {
        return output.origin.name;
    }

    /** The number of the run that is under way. No two have the same, even across a restore. */
    public long run() {
        return output.run;
    }

    public String subject() {
        return subject;
    }

    public void setListener(Listener newListener) {
        listener = newListener;
    }

    /** Gives it direct access, under which entities may move while a row is held. */
    public void makeDirect() {
        direct = true;
    }

    public boolean isDirect() {
        return direct;
    }

    public void endDeclaring() {
        declaring = false;
    }

    /** Sets what measures the coming run, or nothing. */
    public void setMeter(@Nullable RunMeter newMeter) {
        meter = newMeter;
    }

    public @Nullable RunMeter meter() {
        return meter;
    }

    public void countRows(int rows) {
        if (meter != null && parallelWork != null) {
            requireNonNull(parallelRun).countRows(rows);
        } else if (meter != null) {
            meter.countRows(rows);
        }
    }

    public RunFaults faults() {
        return faults;
    }

    /** Starts a run on the calling thread. */
    public void begin(int lane, long newTick) {
        tick.value = newTick;
        random.beginRun();
        if (suspendedRuns > 0) {
            faults = new RunFaults(this, failureMode);
        }
        faults.beginRun();
        output.begin(lane, ++runs);
    }

    /** Ends a run. Its {@link #faults} stay until the next begins. */
    public void end() {
        output.detach();
        announce(runs + 1);
    }

    public Suspension suspend() {
        end();
        suspendedRuns++;
        return new Suspension(output.run, random.key, random.draws, output.sequence, faults);
    }

    public void resume(Suspension suspended) {
        suspendedRuns--;
        tick.value = app.storage().now.value;
        output.run = suspended.run;
        output.sequence = suspended.sequence;
        random.key = suspended.randomKey;
        random.draws = suspended.draws;
        faults = suspended.faults;
        announce(output.run);
        output.attach();
    }

    /** Ends whatever an error has kept from ending, ahead of a restore. */
    public void reset() {
        recorder.takeBack();
        parallelWork = null;
        suspendedRuns = 0;
    }

    private void announce(long run) {
        if (listener != null) {
            listener.runChanged(run, parallelWork);
        }
    }

    /** What runs its parallel loops. It throws inside one. */
    public ParallelRun parallelRun() {
        if (parallelWork != null) {
            throw new IllegalStateException(subject + " starts a parallel loop inside another. Make the inner one a"
                    + " query's forEach or a plain for loop: the outer loop already uses every thread.");
        }
        if (parallelRun == null) {
            parallelRun = new ParallelRun(this);
        }
        return parallelRun;
    }

    /** Opens a parallel loop, or with null closes it. */
    void setParallelWork(@Nullable ParallelWork work) {
        parallelWork = work;
        announce(output.run);
    }

    /** The calling thread's part of the open parallel loop. */
    public ParallelRun.Lane laneOfThisThread(String what) {
        ParallelRun.Lane lane = parallelRun == null ? null : parallelRun.laneOfThisThread();
        if (lane == null) {
            throw notRunning(what);
        }
        return lane;
    }

    /** What {@code row.commands()} gives on the calling thread. */
    public Commands commandsOfThisThread() {
        return isRunningHere() ? recorder : laneOfThisThread("its query").commands;
    }

    /** The buffer that the calling thread records into. */
    public CommandBuffer bufferOfThisThread() {
        return parallelWork == null ? output.buffer : laneOfThisThread("a row's commands").buffer;
    }

    public boolean isInLoopWithoutRows() {
        return parallelWork != null && !parallelWork.hasRows();
    }

    public boolean isInParallelLoop() {
        return parallelWork != null;
    }

    /** Whether the calling thread is running it, outside any parallel loop. */
    public boolean isRunningHere() {
        return recorder.belongsToThisThread();
    }

    /** Whether the calling thread is running a part of its parallel loop. */
    public boolean isLoopThread() {
        return parallelRun != null && parallelRun.laneOfThisThread() != null;
    }

    public void requireDeclaring() {
        if (!declaring) {
            throw new IllegalStateException(subject + " declares something after its setup function has returned, when"
                    + " the schedule is already fixed. Move the call into the setup function, ahead of the body.");
        }
    }

    /** Throws unless the calling thread may read through its handles. */
    public void requireRunning(String what) {
        if (!isRunningHere() && !isLoopThread()) {
            throw notRunning(what);
        }
    }

    /** Throws unless the calling thread is running it, outside any parallel loop. */
    public void requireSequential(String what) {
        if (!isRunningHere()) {
            throw refusal(what);
        }
    }

    /** Throws if a parallel loop forbids this access to a row that is not the loop's own. */
    public void requireSafeOnOtherRow(ComponentType type, boolean writes) {
        ParallelWork loop = parallelWork;
        if (writes && isInLoopWithoutRows()) {
            throw refusal("its handle to write " + type);
        }
        if (loop != null && writes) {
            throw new IllegalStateException(subject + " writes " + type + " on another row than its parallel loop's"
                    + " own. Record the change with row.commands(), or use forEach.");
        }
        if (loop != null && loop.writes(type)) {
            throw new IllegalStateException(subject + " writes " + type + " in a parallel loop and reads it on another"
                    + " row, which would race. Read a copy that an earlier system made, or use forEach.");
        }
    }

    /** Throws if a parallel loop is changing what the type's index would answer. */
    public void requireSafeToFind(ComponentType type) {
        ParallelWork loop = parallelWork;
        if (loop != null && loop.writes(type)) {
            throw new IllegalStateException(
                    subject + " writes " + type + " in a parallel loop and finds an entity by it,"
                            + " which would race. Find it before or after the loop, or use forEach.");
        }
    }

    /** Says why something that needs the running thread cannot be used here. */
    public IllegalStateException refusal(String what) {
        if (isInLoopWithoutRows()) {
            return new IllegalStateException(
                    subject + " uses " + what
                            + " in the parallel loop of a ParallelFor, whose body may only read, and record through that ParallelFor's commands(). Do the rest before or after the loop.");
        }
        if (parallelWork != null) {
            return new IllegalStateException(
                    subject + " uses " + what + " in a parallel loop, whose body may only write"
                            + " its own row and record through row.commands(). Do that, or use forEach.");
        }
        return notRunning(what);
    }

    private IllegalStateException notRunning(String what) {
        return new IllegalStateException(subject + " is not running on this thread, so " + what + " cannot be used."
                + " Handles work only inside the body that their system's setup returned.");
    }
}
