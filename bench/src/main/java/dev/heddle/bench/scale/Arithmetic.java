package dev.heddle.bench.scale;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.Arrays;

/** Workloads that compute and hardly touch memory, so that only the scheduler can keep them from scaling. */
public final class Arithmetic {
    /** On the machine in the manual. */
    public static final int STEPS_PER_MICROSECOND = 580;

    private static final int SYSTEMS = 256;
    private static final int STEPS_PER_SYSTEM = 30_000;

    /** Results lie this far apart so that no two share a cache line. */
    private static final int SPACING = 16;

    private static final int ROWS = 100_000;
    private static final int MOST_STEPS_PER_ROW = 100;

    private record Value(long bits) {}

    private record Effort(int steps) {}

    private Arithmetic() {}

    /** A chain of multiplications, each of which needs the one before. */
    public static long run(long seed, int steps) {
        long value = seed;
        for (int step = 0; step < steps; step++) {
            value = (value ^ step) * 6364136223846793005L;
        }
        return value;
    }

    static Load inSystems(App.Builder builder) {
        long[] results = new long[SYSTEMS * SPACING];
        for (int index = 0; index < SYSTEMS; index++) {
            int slot = index * SPACING;
            builder.addSystem(
                    Stage.UPDATE,
                    "system " + index,
                    system -> () -> results[slot] = run(results[slot] + slot, STEPS_PER_SYSTEM));
        }
        return Load.of(builder.build(), () -> Arrays.hashCode(results));
    }

    /** Its rows are uneven: the last takes a hundred times as many steps as the first. */
    static Load inOneLoop(App.Builder builder) {
        App app = builder.addSystem(Stage.UPDATE, "loop", system -> {
                    Query all = system.query();
                    Write<Value> value = all.write(Value.class);
                    Read<Effort> effort = all.read(Effort.class);
                    return () -> all.parallelForEach(row -> value.set(
                            row,
                            new Value(run(value.get(row).bits(), effort.get(row).steps()))));
                })
                .build();
        app.world().spawnBatch(ROWS, Value::new, row -> new Effort(1 + row * MOST_STEPS_PER_ROW / ROWS));
        return Load.of(app);
    }
}
