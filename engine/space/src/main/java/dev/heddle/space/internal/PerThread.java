package dev.heddle.space.internal;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One value for each thread. Unlike a {@link ThreadLocal}, it lets go of them all with its app, whose pool's threads
 * live on.
 */
public final class PerThread<T> {
    private record Entry<T>(long thread, T value) {}

    private static final int GUESSES = 128;

    private final Map<Thread, Entry<T>> all = new WeakHashMap<>();

    /** By the low bits of a thread's id. Threads race for them, which only costs the loser a look into the map. */
    @SuppressWarnings("unchecked") // Only entries of this type go in.
    private final @Nullable Entry<T>[] guesses = (Entry<T>[]) new Entry<?>[GUESSES];

    /** Null unless the calling thread has set one. */
    public @Nullable T get() {
        long thread = Thread.currentThread().getId();
        Entry<T> guess = guesses[(int) thread & (GUESSES - 1)];
        return guess != null && guess.thread == thread ? guess.value : lookUp();
    }

    private synchronized @Nullable T lookUp() {
        Entry<T> entry = all.get(Thread.currentThread());
        guesses[(int) Thread.currentThread().getId() & (GUESSES - 1)] = entry;
        return entry == null ? null : entry.value;
    }

    public synchronized void set(T value) {
        Entry<T> entry = new Entry<>(Thread.currentThread().getId(), value);
        all.put(Thread.currentThread(), entry);
        guesses[(int) entry.thread & (GUESSES - 1)] = entry;
    }
}
