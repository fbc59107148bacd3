package dev.heddle.bench.jmh.structure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The order in which every engine looks its entities up, and the check that each pass found all of them. */
@State(Scope.Thread)
public abstract class LookupState {
    static final int ENTITIES = 100_000;

    private static final long SEED = 1;

    private long passes;
    private long total;

    /** Spawns the entities, and lists references to them in this order of their numbers. */
    abstract void populate(IntStream order);

    /** The sum of x over the listed entities. */
    abstract long sum();

    @Setup
    public void setUp() {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, ENTITIES).boxed().toList());
        Collections.shuffle(order, new Random(SEED));
        populate(order.stream().mapToInt(Integer::intValue));
        // The lookups make no garbage, so nothing else would close the gaps that the setup has left between objects.
        System.gc();
    }

    final void lookUpAll() {
        passes++;
        total += sum();
    }

    @TearDown
    public void checkAnswer() {
        long expected = passes * LongStream.range(0, ENTITIES).sum();
        if (total != expected) {
            throw new AssertionError("The sum is " + total + ", not " + expected);
        }
    }
}
