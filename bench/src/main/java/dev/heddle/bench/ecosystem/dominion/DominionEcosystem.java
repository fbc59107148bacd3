package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Scheduler;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Ledger;
import dev.heddle.bench.ecosystem.Simulation;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The ecosystem on Dominion, whose scheduler has a thread for each core. */
public final class DominionEcosystem implements Simulation {
    private final Habitat habitat;
    private final Dominion dominion;
    private final Scheduler scheduler;

    /** The scheduler only logs what a system throws, and a frame cut short must not pass for a fast one. */
    private volatile @Nullable RuntimeException failure;

    public DominionEcosystem(int founders, long seed) {

        habitat = new Habitat(founders);
        dominion = Dominions.create();
        scheduler = dominion.createScheduler();
        scheduleSystems(new SplittableRandom(seed));
    }

    @Override
    public void advance() {
        scheduler.tick();
        if (failure != null) {
            throw new IllegalStateException("A system failed on Dominion's scheduler.", failure);
        }
        habitat.endFrame();
    }

    @Override
    public int alive(Species species) {
        return (int) Components.only(species, dominion.findCompositionsWith(Position.class)).stream()
                .count();
    }

    @Override
    public Ledger ledger() {
        return habitat.ledger();
    }

    @Override
    public void close() {
        scheduler.shutDown();
        dominion.close();
    }

    /** Dominion checks no conflicts: within a slot, no system writes what another touches. */
    private void scheduleSystems(SplittableRandom random) {
        // First, because results cover only the compositions that exist when they are made.
        Settlement settlement = new Settlement(dominion, habitat, random.split());
        Indexing prey = new Indexing(dominion, habitat, Species.PREY);

        slot(prey, new Indexing(dominion, habitat, Species.PREDATOR), LifeCycle.age(dominion));
        slot(Flocking.flock(dominion, habitat), Hunting.avoidRivals(dominion, habitat));
        slot(Flocking.flee(dominion, habitat), Hunting.chase(dominion, habitat, prey));
        slot(
                Motion.accelerate(dominion, Species.PREY, random.split()),
                Motion.accelerate(dominion, Species.PREDATOR, random.split()),
                inOrder(Grazing.graze(dominion, habitat), Hunting.bite(dominion, habitat)));
        slot(
                Motion.move(dominion, habitat),
                LifeCycle.tire(dominion, Species.PREY),
                LifeCycle.tire(dominion, Species.PREDATOR),
                habitat::growGrass);
        slot(renew(Species.PREY, random.split(), settlement), renew(Species.PREDATOR, random.split(), settlement));
        scheduler.schedule(watched(settlement));
    }

    private Runnable renew(Species species, SplittableRandom random, Settlement settlement) {
        return inOrder(
                LifeCycle.breed(dominion, habitat, species, random, settlement::queueBirth),
                LifeCycle.die(dominion, habitat, species, settlement::queueDeath));
    }

    private void slot(Runnable... systems) {
        scheduler.parallelSchedule(Arrays.stream(systems).map(this::watched).toArray(Runnable[]::new));
    }

    private Runnable watched(Runnable system) {
        return () -> {
            try {
                system.run();
            } catch (RuntimeException thrown) {
                failure = thrown;
            }
        };
    }

    private static Runnable inOrder(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }
}
