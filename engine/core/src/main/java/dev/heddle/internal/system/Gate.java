package dev.heddle.internal.system;

import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A system's conditions, and the tick of the last run of each of them and of its body, from which changes count. */
final class Gate {
    private record Test(BooleanSupplier holds, LastRun lastRun) {}

    final LastRun bodyLastRun = new LastRun();
    private final List<Test> tests = new ArrayList<>();
    private final Tick now;

    Gate(Tick now) {
        this.now = now;
    }

    void add(BooleanSupplier condition, LastRun lastRun) {
        tests.add(new Test(condition, lastRun));
    }

    /** Runs the body if all conditions hold, and returns its answer, or else false. */
    boolean runIfOpen(BooleanSupplier body) {
        if (!isOpen()) {
            return false;
        }
        long tick = now.value;
        try {
            return body.getAsBoolean();
        } finally {
            moveOn(bodyLastRun, tick);
        }
    }

    <E> void runIfOpen(Consumer<E> body, E event) {
        if (isOpen()) {
            long tick = now.value;
            try {
                body.accept(event);
            } finally {
                moveOn(bodyLastRun, tick);
            }
        }
    }

    private boolean isOpen() {
        for (int index = 0; index < tests.size(); index++) {
            Test test = tests.get(index);
            long tick = now.value;
            try {
                if (!test.holds.getAsBoolean()) {
                    return false;
                }
            } finally {
                moveOn(test.lastRun, tick);
            }
        }
        return true;
    }

    /** A run that throws counts too, or it would meet the same change for ever. */
    private void moveOn(LastRun lastRun, long began) {
        lastRun.ran(began, now.value);
    }
}
