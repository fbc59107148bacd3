package dev.heddle.internal.storage;

/**
 * A point in the total order of everything that has run. A change is stamped with its writer's tick, and is news to a
 * reader whose last run had a lower one. Ticks come from that order alone, and 64 bits never run out.
 */
public final class Tick {
    public long value;
}
