package dev.heddle.internal.storage;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Store;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two threads of a parallel loop write neighbouring rows of the narrowest columns, and stamp them in one block. */
@JCStressTest
@Outcome(
        id = "changed, changed, true",
        expect = ACCEPTABLE,
        desc = "Both rows have their value and tick, and the block is marked.")
@Outcome(id = ".*, false", expect = FORBIDDEN, desc = "A filter would skip the block, and miss both changes.")
@Outcome(expect = FORBIDDEN, desc = "One thread's write undid the other's.")
@State
public class AdjacentRowsStress {
    record Narrow(boolean flag, byte level) {}

    private static final Layout LAYOUT = Layout.of(Narrow.class);
    private static final long TICK = Tick.STEP;

    private final Store store = LAYOUT.newStore();
    private final RowTicks ticks = new RowTicks();

    public AdjacentRowsStress() {
        store.resize(0, 2);
        ticks.resize(2);
    }

    @Actor
    public void first() {
        write(0);
    }

    @Actor
    public void second() {
        write(1);
    }

    @Arbiter
    public void inspect(LLL_Result result) {
        result.r1 = describe(0);
        result.r2 = describe(1);
        result.r3 = ticks.blockMayBeAfter(0, TICK - 1);
    }

    private void write(int row) {
        store.set(row, valueOf(row));
        ticks.stamp(row, TICK);
    }

    private String describe(int row) {
        if (!valueOf(row).equals(store.get(row))) {
            return "value lost";
        }
        return ticks.at(row) == TICK ? "changed" : "tick lost";
    }

    private static Narrow valueOf(int row) {
        return new Narrow(true, (byte) (row + 1));
    }
}
