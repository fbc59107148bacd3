package dev.heddle.internal.query;

import dev.heddle.Entity;
import dev.heddle.RandomStream;
import dev.heddle.Row;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.StableRandom;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The one implementation of {@link RandomStream}. It counts each entity's draws in a run, by the entity's slot. A count
 * has one writer at a time, since a parallel loop may ask only for its own row's. Pages of counts are added under a
 * lock, and never replaced.
 */
public final class NamedStream implements RandomStream, StableRandom {
    private static final int PAGE_SHIFT = 10;
    private static final int PAGE = 1 << PAGE_SHIFT;

    // The three kinds of number are kept apart.
    private static final long OWN = 1;
    private static final long PAIRS = 2;
    private static final long ENTITIES = 3;

    private final RunContext context;
    private final String description;
    private final long nameHash;

    /** A count is two numbers: the run that it belongs to, and the draws in that run. */
    private final long[] ownCount = new long[2];

    private volatile long[][] pages = {};

    public NamedStream(RunContext context, String name) {
        this.context = context;
        description = "its random stream " + Words.quote(name);
        nameHash = Hashes.then(0, name);
    }

    private long keyOf(long kind) {
        return Hashes.then(context.random.key() ^ nameHash, kind);
    }

    private long next(long key, long[] counts, int at) {
        if (counts[at] != context.run()) {
            counts[at] = context.run();
            counts[at + 1] = 0;
        }
        return Hashes.mix(key + ++counts[at + 1] * Hashes.GAMMA);
    }

    @Override
    public long nextLong() {
        context.requireSequential(description);
        return next(keyOf(OWN), ownCount, 0);
    }

    @Override
    public double drawFor(Entity one, Entity other) {
        context.requireRunning(description);
        long lower = Math.min(Keys.idOf(one), Keys.idOf(other));
        return (Hashes.then(Hashes.then(keyOf(PAIRS), lower), Math.max(one.bits(), other.bits())) >>> 11) * 0x1p-53;
    }

    @Override
    public RandomGenerator of(Row row) {
        long id = ((RowCursor) row).idToOwn(context, description);
        long key = Hashes.then(keyOf(ENTITIES), id);
        long[] page = pageOf((int) id >> PAGE_SHIFT);
        return (StableRandom) () -> {
            context.requireRunning(description);
            return next(key, page, 2 * ((int) id & (PAGE - 1)));
        };
    }

    private long[] pageOf(int number) {
        long[][] known = pages;
        long[] page = number < known.length ? known[number] : null;
        return page != null ? page : addPage(number);
    }

    private synchronized long[] addPage(int number) {
        long[][] all = Arrays.copyOf(pages, Math.max(pages.length, number + 1));
        if (all[number] == null) {
            all[number] = new long[2 * PAGE];
        }
        pages = all;
        return all[number];
    }
}
