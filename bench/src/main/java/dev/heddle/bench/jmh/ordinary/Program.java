package dev.heddle.bench.jmh.ordinary;

/** One workload on one engine. */
public interface Program extends AutoCloseable {
    int ENTITIES = 100_000;

    void frame();

    /** Sums up the entity that was spawned as this number, to be compared with {@link Workload#expected}. */
    double stateOf(int number);

    @Override
    default void close() {}
}
