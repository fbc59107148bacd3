package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps loops safe from structural changes: a batch loop forbids them, and a row loop is told before the first. */
public final class StructureGuard {
    private final List<Runnable> beforeNextChange = new ArrayList<>();
    private int locks;

    public void lock() {
        locks++;
    }

    public void unlock() {
        locks--;
    }

    /** Runs user code in the middle of a change. */
    <T> T whileLocked(Supplier<T> code) {
        lock();
        try {
            return code.get();
        } finally {
            unlock();
        }
    }

    public void requireUnlocked() {
        if (locks > 0) {
            throw new IllegalStateException(
                    "The world cannot spawn, despawn, insert, remove, trigger or trim inside a batch loop, a parallel loop, a function of spawnBatch or the default of a required component. Record a command instead, or use forEach.");
        }
    }

    public void beforeNextChange(Runnable action) {
        beforeNextChange.add(action);
    }

    public void cancel(Runnable action) {
        beforeNextChange.remove(action);
    }

    void beginChange() {
        requireUnlocked();
        while (!beforeNextChange.isEmpty()) {
            beforeNextChange.remove(beforeNextChange.size() - 1).run();
        }
    }
}
