package dev.heddle.bench.jmh.simulation;

import dev.heddle.bench.ecosystem.Ledger;
import dev.heddle.bench.ecosystem.LifeEvent;
import dev.heddle.bench.ecosystem.Simulation;
import dev.heddle.bench.ecosystem.Species;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One ecosystem that lives through a whole fork, and the check of its books. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public abstract class EcosystemState {
    private static final int FOUNDERS = 100_000;
    static final long SEED = 1;

    /**
     * Long enough for the first animals to starve, however few iterations follow. It also warms up the JIT compiler.
     */
    static final int UNTIMED_FRAMES = 40;

    private Simulation simulation;

    abstract Simulation start(int founders, long seed);

    @Setup
    public void settle() {
        simulation = start(FOUNDERS, SEED);
        advance(UNTIMED_FRAMES);
    }

    @TearDown
    public void checkBooks() {
        closeAndCheck(simulation);
    }

    static void closeAndCheck(Simulation simulation) {
        try (Simulation finished = simulation) {
            Ledger ledger = finished.ledger();
            for (Species species : Species.values()) {
                if (finished.alive(species) != ledger.balance(species)) {
                    throw new AssertionError("The engine holds " + finished.alive(species) + " of " + species
                            + ", but the books say " + ledger.balance(species) + ".");
                }
                requireSome(ledger.count(species, LifeEvent.BIRTH), "births of " + species);
            }
            requireSome(ledger.count(Species.PREY, LifeEvent.KILL), "kills");
            requireSome(ledger.starved(Species.PREY) + ledger.starved(Species.PREDATOR), "deaths by starvation");
        }
    }

    void advance(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            simulation.advance();
        }
    }

    private static void requireSome(long count, String events) {
        if (count <= 0) {
            throw new AssertionError("Expected some " + events + ", but counted " + count + ".");
        }
    }
}
