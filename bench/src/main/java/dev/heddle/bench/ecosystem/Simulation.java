package dev.heddle.bench.ecosystem;

/** The ecosystem, running on some engine. */
public interface Simulation extends AutoCloseable {
    /** Runs one frame, which is exactly one step. */
    void advance();

    /** How many entities of a species the engine holds. */
    int alive(Species species);

    /** What has happened so far. */
    Ledger ledger();

    @Override
    void close();
}
