package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Why a system or observer may have left the fast path, and the cures. A cause is named only if the engine knows that
 * its conditions hold, and no figure speaks against it.
 */
final class LikelyCauses {
    /** The start of a sentence that follows "Likely cause:", and a whole sentence. */
    record Cause(String why, String cure) {}

    /** Less than this in a frame is what starting a few loops takes, whatever their rows. */
    private static final int LEAST_BYTES_A_FRAME = 1_024;

    /** A command's few records and their array rarely take more. */
    private static final int MOST_BYTES_A_COMMAND = 160;

    private static final int FRAMES_TO_WARM_UP = 100;

    /** After this many frames, those of warming up hardly show in a mean. */
    private static final int FRAMES_TO_FORGET = 1_000;

    /** The optimising compiler, which alone removes allocations, has long finished a loop by then. */
    private static final int ROWS_TO_COMPILE = 100_000;

    /** The first release with long-term support that removes nested and merged allocations. */
    private static final int JDK_THAT_REMOVES_MORE = 25;

    private final OwnCost cost;
    private final Conditions conditions;
    private final Subject.Traits traits;
    private final boolean hasLoops;
    private final boolean allocates;
    private final boolean mayAllocate;
    private final List<Cause> found = new ArrayList<>();

    private LikelyCauses(OwnCost cost, Conditions conditions) {
        this.cost = cost;
        this.conditions = conditions;
        traits = cost.traits();
        hasLoops = !cost.isObserver() && cost.usage().rows() > 0;
        OptionalDouble bytesPerRow = cost.figures().bytesPerRow();
        allocates = bytesPerRow.orElse(0) >= 1 && cost.usage().bytes() >= LEAST_BYTES_A_FRAME * conditions.frames();
        mayAllocate = allocates || bytesPerRow.isEmpty();
    }

    static List<Cause> of(OwnCost cost, Conditions conditions) {
        return new LikelyCauses(cost, conditions).find();
    }

    private List<Cause> find() {
        if (isWarmingUp()) {
            add("the JIT compiler is still warming up", "Run for longer, and call reset() before you measure.");
        }
        long commands = cost.kinds().withValues() > 0 ? cost.figures().commands() : 0;
        boolean commandsExplainBytes = allocates && cost.usage().bytes() <= MOST_BYTES_A_COMMAND * commands;
        if (hasLoops && mayAllocate && !commandsExplainBytes && !traits.split().isEmpty()) {
            addAllocatedRecords();
        }
        // A few commands cannot be behind many bytes.
        if (commands > 0
                && mayAllocate
                && (!allocates || cost.usage().bytes() <= 10L * MOST_BYTES_A_COMMAND * commands)) {
            add(
                    "its commands box their values",
                    "Set a component through a handle instead of inserting it again, and reuse values that never differ.");
        }
        addByReference();
        if (traits.isDirect() && (hasLoops || allocates)) {
            add(
                    "it has direct access to the world, under which loops check each row and lookups box their results",
                    "Ask for queries and commands instead of system.world().");
        }
        if (allocates && found.isEmpty()) {
            add(
                    "its code keeps objects, or passes a record to a method that is not inlined",
                    "Find the place among the allocation samples of JDK Flight Recorder.");
        }
        return found;
    }

    private boolean isWarmingUp() {
        long framesSoFar = conditions.firstFrame() - 1 + conditions.frames();
        double rowsSoFar = (double) cost.usage().rows() / conditions.frames() * framesSoFar;
        return (conditions.firstFrame() <= FRAMES_TO_WARM_UP && conditions.frames() < FRAMES_TO_FORGET)
                || (hasLoops && allocates && rowsSoFar < ROWS_TO_COMPILE);
    }

    private void addAllocatedRecords() {
        if (conditions.lacksDirective()) {
            add(
                    "without the compiler directive a large body is not inlined, so its records are allocated",
                    conditions.directiveInWords());
        }
        if (conditions.jdk() < JDK_THAT_REMOVES_MORE) {
            add(
                    "JDK " + conditions.jdk() + " allocates "
                            + (traits.nested().isEmpty()
                                    ? ""
                                    : "the records nested in " + Words.plain(Words.list(traits.nested())) + ", and ")
                            + "any record that is chosen in a branch, as in c ? new Vec(..) : this",
                    "Use JDK 25, or a batch loop over the arrays from Read.column.");
        }
    }

    private void addByReference() {
        traits.byReference()
                .forEach((type, why) -> found.add(new Cause(
                        "it uses " + Words.plain(type) + " (" + Words.plain(why) + ")",
                        "Keep what it needs of " + Words.plain(type) + " in a record that is split into columns.")));
    }

    private void add(String why, String cure) {
        found.add(new Cause(why, cure));
    }
}
