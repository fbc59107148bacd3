package dev.heddle.internal.storage;

/**
 * Puts a cache line's worth of nothing ahead of a subclass's fields. The collector packs objects that different threads
 * write side by side, and without this each write would take the line from the other thread.
 */
@SuppressWarnings("unused") // They are there for their size.
public abstract class Padded {
    private int gap;
    private long gap1;
    private long gap2;
    private long gap3;
    private long gap4;
    private long gap5;
    private long gap6;
}
