package dev.heddle.internal.system;

import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A system's conditions, and the noting of each one's last run and of its body's, from which changes count. A run that
 * throws counts too, or it would meet the same change for ever.
 */
final class RunConditions {
    final LastRun bodyLastRun = new LastRun();
    private BooleanSupplier[] conditions = {};
    private final List<LastRun> tracked = new ArrayList<>(0);
    private final Tick now;

    RunConditions(Tick now) {
        this.now = now;
    }

    void add(BooleanSupplier condition) {
        conditions = Arrays.copyOf(conditions, conditions.length + 1);
        conditions[conditions.length - 1] = condition;
    }

    /** Tests the conditions in order, up to the first that fails. */
    boolean isOpen() {
        for (BooleanSupplier condition : conditions) {
            if (!condition.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    BooleanSupplier tracking(BooleanSupplier code, LastRun lastRun) {
        tracked.add(lastRun);
        return () -> {
            long began = now.value;
            try {
                return code.getAsBoolean();
            } finally {
                noteRun(lastRun, began);
            }
        };
    }

    <E> void runIfOpen(Consumer<E> body, E event) {
        if (isOpen()) {
            long began = now.value;
            try {
                body.accept(event);
            } finally {
                noteRun(bodyLastRun, began);
            }
        }
    }

    private void noteRun(LastRun lastRun, long began) {
        lastRun.ran(began, now.value);
        // Observers have moved the tick. What it wrote after them must be no news to the conditions that let it run,
        // either.
        for (int index = 0; now.value != began && index < tracked.size(); index++) {
            if (tracked.get(index).began() == began) {
                tracked.get(index).restore(began, now.value);
            }
        }
    }
}
