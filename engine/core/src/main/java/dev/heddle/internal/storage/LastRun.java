package dev.heddle.internal.storage;

/**
 * When a system last ran, which decides what is news to its change filters.
 *
 * <p>A change is news if its {@link Tick} is later than the start of that run, unless the run made the change itself.
 * Most runs have a single tick, and then the test is simply whether the change is later. A run with direct access has a
 * range of ticks, since the observers that it sets off come in between its own writes. Its own ticks have the same low
 * bits as its last one, and the observers' do not.
 *
 * <p>For example, a system starts at 512 and sets off an observer, which runs at 768. The system goes on at 1,281. To
 * its next run the observer's write at 768 is news, and its own at 512 and 1,281 are not.
 *
 * <p>It belongs to the thread that runs its system.
 */
public final class LastRun {
    private long first;
    private long last;

    /** Notes a finished run. A nested run of the same reader may already have noted a later one. */
    public void ran(long firstTick, long lastTick) {
        if (firstTick > first) {
            restore(firstTick, lastTick);
        }
    }

    public void restore(long firstTick, long lastTick) {
        first = firstTick;
        last = lastTick;
    }

    /** No tick up to this one is news. It is 0 before the first run. */
    public long began() {
        return first;
    }

    public long ended() {
        return last;
    }

    public boolean isNews(long tick) {
        return tick > first && (tick > last || (last - tick) % Tick.STEP != 0);
    }
}
