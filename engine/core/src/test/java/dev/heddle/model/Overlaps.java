package dev.heddle.model;

import dev.heddle.model.AppSpec.SystemSpec;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Fails a system that starts while another is running with which the {@link Rules} say that it may not overlap. */
final class Overlaps {
    private final List<SystemSpec> systems;
    private final int[] forbidden;

    /** One bit for each system, by its place in the list. */
    private final AtomicInteger running = new AtomicInteger();

    Overlaps(AppSpec app) {
        List<SystemSpec> systems = app.systems();
        this.systems = systems;
        forbidden = new int[systems.size()];
        for (int one = 0; one < systems.size(); one++) {
            for (int other = 0; other < one; other++) {
                if (!Rules.mayOverlap(systems.get(one), systems.get(other), app.sparse())) {
                    forbidden[one] |= 1 << other;
                    forbidden[other] |= 1 << one;
                }
            }
        }
    }

    /** Runs a system's body or one of its conditions. */
    boolean watch(int index, BooleanSupplier part) {
        int intruders = running.getAndAdd(1 << index) & forbidden[index];
        try {
            if (intruders != 0) {
                throw new AssertionError(systems.get(index).name() + " started while "
                        + systems.get(Integer.numberOfTrailingZeros(intruders)).name() + " was running");
            }
            for (int spin = systems.get(index).body().spins(); spin > 0; spin--) {
                Thread.onSpinWait();
            }
            return part.getAsBoolean();
        } finally {
            running.addAndGet(-(1 << index));
        }
    }
}
