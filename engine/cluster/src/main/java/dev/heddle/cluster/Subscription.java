package dev.heddle.cluster;

/** A listener's standing interest in what a world publishes. Any thread may close it, any number of times. */
public interface Subscription extends AutoCloseable {
    /** Ends it. A call of the listener that has begun goes on. */
    @Override
    void close();
}
