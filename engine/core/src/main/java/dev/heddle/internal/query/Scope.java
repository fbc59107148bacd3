package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.internal.checksum.Hashes;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.profiler.meter.SystemMeter;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tick;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one system: which thread may use its handles, and where its commands go.
 *
 * <p>The running thread writes every field. The threads of a parallel loop only read them, after the scheduler has
 * published the loop. The running thread is the one that the recorder is lent to.
 */
public final class Scope implements QueryOwner {
    /** What a run needs to go on after the observers that it set off, which may include its own system. */
    public record Suspension(
            long run,
            long randomKey,
            long draws,
            int sequence,
            @Nullable Throwable loopFailure,
            RunFaults faults) {}

    /** This run's place in the total order, with which its writes are stamped. */
    public final Tick tick = new Tick();

    final Workspace workspace;
    private final Origin origin;
    private final String subject;

    private final ThreadRecorder recorder = new ThreadRecorder(() -> refusal("its commands"));
    private TableQuery[] queries = {};
    private boolean declaring = true;
    private boolean direct;
    private @Nullable ParallelPass parallelPass;

    private int lane;
    private @Nullable SystemMeter meter;
    private CommandBuffer buffer;
    private long identity;

    /** It only ever rises, so that no row outlives its run. */
    private long runs;

    /** What a restore has added to the runs, as far as random numbers go. */
    private long restoredTurns;

    private long run;
    private long randomKey;
    private long draws;
    private int sequence;
    private @Nullable TableQuery parallelQuery;
    private @Nullable Throwable loopFailure;
    private final FailureMode failureMode;
    private RunFaults faults;
    private int suspendedRuns;

    /** Creates a scope. The subject is how messages name it, as in "System 'move'". */
    public Scope(Workspace workspace, String name, String subject) {
        this(workspace, name, subject, workspace.failureMode());
    }

    public Scope(Workspace workspace, String name, String subject, FailureMode failureMode) {
        this.failureMode = failureMode;
        faults = new RunFaults(subject, failureMode);
        this.workspace = workspace;
        this.subject = subject;
        origin = new Origin(name, failureMode == FailureMode.SKIP_ITEM);
        buffer = workspace.exchange().buffer(lane);
        setRandomness(workspace.seed(), 0);
    }

    /** How often its turn has come, also before a snapshot that it was restored from. */
    public long turns() {
        return runs + restoredTurns;
    }

    public void setRandomness(long seed, long turns) {
        identity = Hashes.then(seed, origin.name);
        restoredTurns = turns - runs;
    }

    public Origin origin() {
        return origin;
    }

    public String subject() {
        return subject;
    }

    /** A query whose change filters count from the given tick. */
    public TableQuery newQuery(Class<?> author, LastRun lastRun) {
        requireDeclaring();
        TableQuery query = TableQuery.create(author, workspace, this, tick, lastRun);
        workspace.storage().onNewTables(query::forgetTables);
        query.setLevels(1, null);
        queries = Arrays.copyOf(queries, queries.length + 1);
        queries[queries.length - 1] = query;
        return query;
    }

    void addOutput(LoopOutput<?> output) {
        parallelPass().addOutput(output);
    }

    /** Gives this scope direct access, under which entities may move while a row is held. */
    public void makeDirect() {
        direct = true;
    }

    @Override
    public boolean isDirect() {
        return direct;
    }

    public void endDeclaring() {
        declaring = false;
        boolean anyFilter = Arrays.stream(queries).anyMatch(query -> !query.changes.isEmpty());
        Arrays.stream(queries).forEach(query -> query.stampsMayWait = !anyFilter);
    }

    @Override
    public void requireDeclaring() {
        if (!declaring) {
            throw new IllegalStateException(subject + " declares something after its setup function has returned, when"
                    + " the schedule is already fixed. Move the call into the setup function, ahead of the body.");
        }
    }

    @Override
    public ComponentType register(Class<?> key) {
        return workspace.storage().types.register(key);
    }

    /** Starts a run on the calling thread. */
    public void begin(int newLane, long newTick) {
        tick.value = newTick;
        if (lane != newLane) {
            lane = newLane;
            buffer = workspace.exchange().buffer(lane);
        }
        run = ++runs;
        sequence = 0;
        draws = 0;
        keyRandomBy(turns());
        if (suspendedRuns > 0) {
            faults = new RunFaults(subject, failureMode);
        }
        faults.beginRun();
        attach();
    }

    /** Sets what measures the coming run, or nothing. */
    public void setMeter(@Nullable SystemMeter newMeter) {
        meter = newMeter;
    }

    @Nullable
    SystemMeter meter() {
        return meter;
    }

    void countRows(int rows) {
        if (meter != null) {
            meter.countRows(rows);
        }
    }

    /** Counts the rows of a loop that cannot count them as it goes. */
    void countMatches(TableQuery query) {
        if (meter != null) {
            meter.countRows(query.count());
        }
    }

    /** Makes this run's random numbers depend on something else than the number of runs. */
    public void keyRandomBy(long number) {
        randomKey = identity + number * Hashes.GAMMA;
    }

    /** Ends a run, and returns what one of its parallel loops threw, if any did. */
    public @Nullable Throwable end() {
        detach();
        setLevels(runs + 1, null);
        Throwable failure = loopFailure;
        loopFailure = null;
        return failure;
    }

    public Suspension suspend() {
        Throwable failure = end();
        suspendedRuns++;
        return new Suspension(run, randomKey, draws, sequence, failure, faults);
    }

    public void resume(Suspension suspended) {
        run = suspended.run;
        tick.value = workspace.storage().now.value;
        randomKey = suspended.randomKey;
        draws = suspended.draws;
        sequence = suspended.sequence;
        loopFailure = suspended.loopFailure;
        faults = suspended.faults;
        suspendedRuns--;
        setLevels(run, null);
        attach();
    }

    /** Ends whatever an error has kept from ending, ahead of a restore. */
    public void reset() {
        recorder.takeBack();
        parallelQuery = null;
        loopFailure = null;
        suspendedRuns = 0;
    }

    /** For the thread that runs it, outside parallel loops. */
    public RunFaults faults() {
        return faults;
    }

    /** The buffer that the calling thread records into. */
    public CommandBuffer bufferOfThisThread() {
        return parallelQuery == null ? buffer : workspace.exchange().buffer(loopLane("a row's commands"));
    }

    /**
     * Hears that a row or message threw, and says whether its loop goes on with the next.
     *
     * @param firstCommand the size of the thread's buffer before that row or message
     */
    public boolean itemFailed(Throwable thrown, @Nullable Entity entity, @Nullable Object message, int firstCommand) {
        // The row of the parallel loop around this one answers for it.
        return parallelQuery == null && cancelIf(faults.itemFailed(thrown, entity, message), firstCommand);
    }

    /** Like {@link #itemFailed}, for a row of the parallel loop. */
    boolean parallelRowFailed(Throwable thrown, Table table, int row, int firstCommand) {
        boolean goesOn = faults.parallelRowFailed(thrown, table, row, Entity.fromBits(table.idAt(row)));
        cancelIf(goesOn && faults.skips(), firstCommand);
        return goesOn;
    }

    private boolean cancelIf(boolean skipped, int firstCommand) {
        if (skipped) {
            bufferOfThisThread().cancelFrom(firstCommand);
        }
        return skipped;
    }

    private void attach() {
        recorder.lendToThisThread(buffer);
    }

    private void detach() {
        recorder.takeBack();
        if (buffer.hasUnsealed()) {
            handOver(lane, sequence);
        }
        sequence++;
    }

    void handOver(int fromLane, int place) {
        workspace.exchange().handOver(fromLane, origin, run, place);
    }

    private void setLevels(long forRun, @Nullable TableQuery looping) {
        for (TableQuery query : queries) {
            query.setLevels(forRun, looping);
        }
    }

    long randomKey() {
        return randomKey;
    }

    long countDraw() {
        return draws++;
    }

    int lane() {
        return lane;
    }

    ParallelPass parallelPass() {
        if (parallelQuery != null) {
            throw new IllegalStateException(subject + " starts a parallel loop inside another. Make the inner one a"
                    + " forEach: the outer loop already uses every thread.");
        }
        if (parallelPass == null) {
            parallelPass = new ParallelPass(this);
        }
        return parallelPass;
    }

    /** Starts a parallel loop, and returns the place of its first chunk among this run's commands. */
    int beginParallel(TableQuery query, int chunks) {
        detach();
        parallelQuery = query;
        setLevels(run, query);
        sequence += chunks;
        return sequence - chunks;
    }

    void endParallel(@Nullable Throwable failure) {
        parallelQuery = null;
        if (failure instanceof Error || !faults.isInsideItem()) {
            loopFailure = graver(loopFailure, failure);
        }
        setLevels(run, null);
        attach();
    }

    /** The earlier of a run's failures, unless only the later is an {@code Error}, which must always stop the app. */
    public static @Nullable Throwable graver(@Nullable Throwable earlier, @Nullable Throwable later) {
        return earlier == null || (later instanceof Error && !(earlier instanceof Error)) ? later : earlier;
    }

    public boolean isInParallelLoop() {
        return parallelQuery != null;
    }

    /** Whether the calling thread is running this scope, outside any parallel loop. */
    public boolean isRunningHere() {
        return recorder.belongsToThisThread();
    }

    /** Whether the calling thread is running a part of this scope's parallel loop. */
    public boolean isLoopThread() {
        return parallelPass != null && parallelPass.laneOfThisThread() >= 0;
    }

    /** Throws unless the calling thread may read through this scope's handles. */
    public void requireRunning(String what) {
        if (!isRunningHere() && !isLoopThread()) {
            throw notRunning(what);
        }
    }

    /** Throws unless the calling thread is running this scope, outside any parallel loop. */
    public void requireSequential(String what) {
        if (!isRunningHere()) {
            throw refusal(what);
        }
    }

    public void requireOutsideParallelLoop() {
        if (parallelQuery != null) {
            throw refusal("the whole world");
        }
    }

    /** Throws if a parallel loop forbids this access to a row that is not the loop's own. */
    public void requireSafeOnOtherRow(ComponentType type, boolean writes) {
        TableQuery looping = parallelQuery;
        if (looping != null && writes) {
            throw new IllegalStateException(subject + " writes " + type + " on another row than its parallel loop's"
                    + " own. Record the change with row.commands(), or use forEach.");
        }
        if (looping != null && looping.terms().writes(type)) {
            throw new IllegalStateException(subject + " writes " + type + " in a parallel loop and reads it on another"
                    + " row, which would race. Read a copy that an earlier system made, or use forEach.");
        }
    }

    /** Throws if a parallel loop is changing what the type's index would answer. */
    public void requireSafeToFind(ComponentType type) {
        TableQuery looping = parallelQuery;
        if (looping != null && looping.terms().writes(type)) {
            throw new IllegalStateException(
                    subject + " writes " + type + " in a parallel loop and finds an entity by it,"
                            + " which would race. Find it before or after the loop, or use forEach.");
        }
    }

    IllegalStateException refusal(String what) {
        if (parallelQuery != null) {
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

    @Override
    public Scope scope() {
        requireRunning("its query");
        return this;
    }

    @Override
    public Scope beginLoop() {
        return scope();
    }

    @Override
    public void endLoop(Scope scope) {}

    @Override
    public ThreadRecorder commands() {
        return recorder;
    }

    /** The commands of the calling thread's part of the parallel loop. */
    Commands loopCommands() {
        return requireNonNull(parallelPass).recorder(loopLane("a row's commands"));
    }

    int chunkOfThisThread(String what) {
        return requireNonNull(parallelPass).chunkOn(loopLane(what));
    }

    private int loopLane(String what) {
        int found = requireNonNull(parallelPass).laneOfThisThread();
        if (found < 0) {
            throw notRunning(what);
        }
        return found;
    }
}
