package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.dominion.ecs.api.Results.With3;
import dev.heddle.bench.ecosystem.Animal;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.LifeEvent;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.Traits;
import dev.heddle.bench.ecosystem.dominion.Components.Crowding;
import dev.heddle.bench.ecosystem.dominion.Components.Energy;
import dev.heddle.bench.ecosystem.dominion.Components.Lifespan;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The systems by which animals tire, age, breed and die. */
final class LifeCycle {
    private LifeCycle() {}

    static Runnable tire(Dominion dominion, Species species) {
        Results<With2<Energy, Crowding>> animals =
                Components.only(species, dominion.findCompositionsWith(Energy.class, Crowding.class));
        Traits traits = species.traits();
        return () -> {
            for (With2<Energy, Crowding> animal : animals) {
                animal.comp1().amount -= traits.costOfStep(animal.comp2().neighbours);
            }
        };
    }

    static Runnable age(Dominion dominion) {
        Results<Lifespan> lifespans = dominion.findCompositionsWith(Lifespan.class);
        return () -> {
            for (Lifespan lifespan : lifespans) {
                lifespan.stepsLeft--;
            }
        };
    }

    static Runnable breed(
            Dominion dominion, Habitat habitat, Species species, SplittableRandom random, Consumer<Animal> born) {
        Results<With3<Position, Energy, Crowding>> animals =
                Components.only(species, dominion.findCompositionsWith(Position.class, Energy.class, Crowding.class));
        Traits traits = species.traits();
        return () -> {
            if (!habitat.isBreedingSeason()) {
                return;
            }
            for (With3<Position, Energy, Crowding> animal : animals) {
                Energy energy = animal.comp2();
                if (traits.mayBreed(energy.amount, animal.comp3().neighbours)
                        && random.nextFloat() < traits.breedingChance()) {
                    energy.amount /= 2;
                    Position at = animal.comp1();
                    born.accept(Animal.newborn(species, at.x, at.y, energy.amount, random));
                    habitat.ledger().add(species, LifeEvent.BIRTH);
                }
            }
        };
    }

    static Runnable die(Dominion dominion, Habitat habitat, Species species, Consumer<Entity> dead) {
        Results<With2<Energy, Lifespan>> animals =
                Components.only(species, dominion.findEntitiesWith(Energy.class, Lifespan.class));
        return () -> {
            for (With2<Energy, Lifespan> animal : animals) {
                LifeEvent cause = LifeEvent.causeOfDeath(animal.comp1().amount, animal.comp2().stepsLeft);
                if (cause != null) {
                    dead.accept(animal.entity());
                    habitat.ledger().add(species, cause);
                }
            }
        };
    }
}
