package dev.heddle.bench.jmh.structure;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One engine's change, and the check that each half of it reaches every entity and keeps its values. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public abstract class ChangeState {
    private final int entities;
    private final IntFunction<Change> factory;
    private Change change;

    ChangeState(int entities, IntFunction<Change> factory) {
        this.entities = entities;
        this.factory = factory;
    }

    @Setup
    public void setUp() {
        change = factory.apply(entities);
    }

    final void apply() {
        change.apply();
    }

    final void undo() {
        change.undo();
    }

    final void applyAndUndo() {
        apply();
        undo();
    }

    /** Takes the timed steps once more, because what they did shows only between them. */
    @TearDown
    public void checkAnswer() {
        expectMatches(0, "after the timed runs");
        apply();
        expectMatches(entities, "after the change");
        undo();
        expectMatches(0, "after undoing the change");
    }

    private void expectMatches(int count, String when) {
        long[] found = change.matches().sorted().toArray();
        if (found.length != count) {
            throw new AssertionError(found.length + " entities match " + when + ", not " + count);
        }
        if (!Arrays.equals(found, LongStream.range(0, count).toArray())) {
            throw new AssertionError("Some entities have the wrong values " + when);
        }
    }
}
