package dev.heddle.internal.storage;

import java.util.Arrays;

/**
 * Hands out entity ids: a slot in the low 32 bits, and its generation, counted from 1, in the high 32.
 *
 * <p>It shares no memory with {@link Locations}, so a system may reserve ids while others look entities up.
 */
public final class IdAllocator {
    /** No entity has this id. */
    public static final long NONE = 0;

    static final int MAX_SLOTS = FreeIds.MAX_SLOTS;

    private static final long ONE_GENERATION = 1L << Integer.SIZE;
    private static final long LAST_GENERATION = 0xFFFF_FFFFL;

    private final int maxSlots;
    private long[] free = {};
    private int freeCount;
    private FreeRuns trimmed = new FreeRuns();
    private int usedSlots;

    IdAllocator(int maxSlots) {
        this.maxSlots = maxSlots;
    }

    public long reserve() {
        if (freeCount > 0) {
            return free[--freeCount];
        }
        if (trimmed.size() > 0) {
            return trimmed.take();
        }
        requireRoomFor(1);
        return ONE_GENERATION | usedSlots++;
    }

    /** What {@link #reserve} would give, or an id in no slot if that is not quick to tell. */
    long next() {
        return freeCount > 0 ? free[freeCount - 1] : trimmed.size() > 0 ? -1 : ONE_GENERATION | usedSlots;
    }

    /** Fills an array with the ids that {@link #reserve} would give. There must be room for them. */
    void reserveAll(long[] ids) {
        int reused = Math.min(ids.length, freeCount);
        for (int index = 0; index < reused; index++) {
            ids[index] = free[freeCount - 1 - index];
        }
        freeCount -= reused;
        for (int index = reused; index < ids.length; index++) {
            ids[index] = reserve();
        }
    }

    boolean hasRoomFor(int count) {
        return count <= freeCount + trimmed.size() + maxSlots - usedSlots;
    }

    public void requireRoomFor(int count) {
        if (!hasRoomFor(count)) {
            throw new IllegalStateException("A world holds at most " + maxSlots + " entities, and has no room for "
                    + count + " more. Despawn some, or spread them over several apps.");
        }
    }

    /** Ends an id for good. Its slot returns under the next generation, or retires if there is none. */
    public void release(long id) {
        if (id >>> Integer.SIZE == LAST_GENERATION) {
            return;
        }
        makeRoomToRelease(1);
        free[freeCount++] = id + ONE_GENERATION;
    }

    void makeRoomToRelease(int count) {
        if (freeCount + count > free.length) {
            free = Arrays.copyOf(free, Capacity.atLeast(freeCount + count));
        }
    }

    void trim() {
        trimmed.addAll(free, freeCount);
        free = new long[0];
        freeCount = 0;
    }

    public FreeIds save() {
        return new FreeIds(usedSlots, Arrays.copyOf(free, freeCount), trimmed.save());
    }

    /** Returns what puts it back as it was saved, which cannot fail. */
    Runnable prepare(FreeIds saved) {
        long[] savedFree = saved.free().clone();
        FreeRuns savedRuns = FreeRuns.of(saved.runs());
        return () -> {
            usedSlots = saved.usedSlots();
            free = savedFree;
            freeCount = savedFree.length;
            trimmed = savedRuns;
        };
    }
}
