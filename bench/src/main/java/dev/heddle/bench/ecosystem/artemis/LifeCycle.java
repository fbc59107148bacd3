package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Animal;
import dev.heddle.bench.ecosystem.LifeEvent;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.Traits;
import dev.heddle.bench.ecosystem.artemis.Components.Energy;
import dev.heddle.bench.ecosystem.artemis.Components.Position;

/** The systems by which animals tire, age, breed and die. */
final class LifeCycle {
    private LifeCycle() {}

    static final class Tire extends AnimalSystem {
        @Override
        protected void processSystem() {
            for (Species species : BOTH_SPECIES) {
                Traits traits = species.traits();
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    energies.get(id).amount -= traits.costOfStep(crowdings.get(id).neighbours);
                }
            }
        }
    }

    static final class Age extends AnimalSystem {
        @Override
        protected void processSystem() {
            for (Species species : BOTH_SPECIES) {
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    lifespans.get(id).stepsLeft--;
                }
            }
        }
    }

    static final class Breed extends AnimalSystem {
        private final Settlement settlement;

        Breed(Settlement settlement) {
            this.settlement = settlement;
        }

        @Override
        protected boolean checkProcessing() {
            return habitat.isBreedingSeason();
        }

        @Override
        protected void processSystem() {
            for (Species species : BOTH_SPECIES) {
                Traits traits = species.traits();
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    Energy energy = energies.get(id);
                    if (traits.mayBreed(energy.amount, crowdings.get(id).neighbours)
                            && random.nextFloat() < traits.breedingChance()) {
                        energy.amount /= 2;
                        Position at = positions.get(id);
                        settlement.spawn(Animal.newborn(species, at.x, at.y, energy.amount, random));
                        habitat.ledger().add(species, LifeEvent.BIRTH);
                    }
                }
            }
        }
    }

    static final class Die extends AnimalSystem {
        @Override
        protected void processSystem() {
            for (Species species : BOTH_SPECIES) {
                IntBag animals = membersOf(species);
                int[] ids = animals.getData();
                for (int i = 0, size = animals.size(); i < size; i++) {
                    int id = ids[i];
                    LifeEvent cause = LifeEvent.causeOfDeath(energies.get(id).amount, lifespans.get(id).stepsLeft);
                    if (cause != null) {
                        world.delete(id);
                        habitat.ledger().add(species, cause);
                    }
                }
            }
        }
    }
}
