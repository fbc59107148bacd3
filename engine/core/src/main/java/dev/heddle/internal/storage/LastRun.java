package dev.heddle.internal.storage;

import dev.heddle.internal.snapshot.image.SystemImage;

/** The ticks of a reader's latest run. A change is news to it if it was made after that run began, by somebody else. */
public final class LastRun {
    private long first;
    private long last;

    /** Notes a finished run. A nested run of the same reader may already have noted a later one. */
    public void ran(long firstTick, long lastTick) {
        if (firstTick > first) {
            first = firstTick;
            last = lastTick;
        }
    }

    /** No tick up to this one is news. */
    public long began() {
        return first;
    }

    public boolean isNews(long tick) {
        return tick > first && (tick > last || (last - tick) % Tick.STEP != 0);
    }

    public SystemImage.Ticks save() {
        return new SystemImage.Ticks(first, last);
    }

    public void load(SystemImage.Ticks saved) {
        first = saved.first();
        last = saved.last();
    }
}
