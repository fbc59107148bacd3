package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps loops safe from structural changes: a batch loop forbids them, and a row loop is told before the first. */
public final class StructureGuard {
    private final List<Runnable> beforeNextChange = new ArrayList<>();
    /** Rises before each change. While it stands still, every entity stays in its row. */
    public long version = 1;

    private int locks;

    /** The locks and actions together, so that a change has one thing to test. */
    private int concerns;

    public void lock() {
        locks++;
        concerns++;
    }

    public void unlock() {
        locks--;
        concerns--;
    }

    /** Runs user code in the middle of a change. */
    public <T> T whileLocked(Supplier<T> code) {
        lock();
        try {
            return code.get();
        } finally {
            unlock();
        }
    }

    public boolean isUnlocked() {
        return locks == 0;
    }

    public void requireUnlocked() {
        if (locks > 0) {
            throw new IllegalStateException(
                    "The world cannot spawn, despawn, insert, remove, trigger, trim or run a stage inside a batch loop, a parallel loop, a function of spawnBatch or of a prefab, a listener after each system, or the default of a required component. Record a command instead, or use forEach.");
        }
    }

    public void beforeNextChange(Runnable action) {
        beforeNextChange.add(action);
        concerns++;
    }

    public void cancel(Runnable action) {
        concerns -= beforeNextChange.remove(action) ? 1 : 0;
    }

    void beginChange() {
        version++;
        while (concerns > 0) {
            requireUnlocked();
            concerns--;
            beforeNextChange.remove(beforeNextChange.size() - 1).run();
        }
    }
}
