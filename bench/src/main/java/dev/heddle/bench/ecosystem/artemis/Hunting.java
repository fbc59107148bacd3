package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.LifeEvent;
import dev.heddle.bench.ecosystem.Nearest;
import dev.heddle.bench.ecosystem.Repulsion;
import dev.heddle.bench.ecosystem.Rules;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.artemis.Components.Position;
import dev.heddle.bench.ecosystem.artemis.Components.Quarry;
import dev.heddle.bench.ecosystem.artemis.Components.Steering;

/** The systems by which predators share out the land, chase prey and eat it. */
final class Hunting {
    private Hunting() {}

    static final class AvoidRivals extends AnimalSystem {
        @Override
        protected void processSystem() {
            Grid grid = habitat.grid(Species.PREDATOR);
            IntBag animals = membersOf(Species.PREDATOR);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                Position at = positions.get(id);
                Steering steering = steerings.get(id);
                Repulsion rivals = Repulsion.ofRivals(grid, at.x, at.y);
                steering.dx = rivals.pushX();
                steering.dy = rivals.pushY();
                crowdings.get(id).neighbours = rivals.neighbours();
            }
        }
    }

    static final class Chase extends AnimalSystem {
        @Override
        protected void processSystem() {
            Grid grid = habitat.grid(Species.PREY);
            IntBag animals = membersOf(Species.PREDATOR);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                Quarry quarry = quarries.get(id);
                quarry.prey = Quarry.NONE;
                if (energies.get(id).amount >= Rules.SATED_ENERGY) {
                    continue;
                }
                Position at = positions.get(id);
                Nearest nearest = Nearest.among(grid, at.x, at.y);
                if (nearest.inReach()) {
                    quarry.prey = (int) nearest.entity();
                } else if (nearest.inSight()) {
                    Steering steering = steerings.get(id);
                    steering.dx += nearest.pullX();
                    steering.dy += nearest.pullY();
                }
            }
        }
    }

    static final class Bite extends AnimalSystem {
        @Override
        protected void processSystem() {
            IntBag animals = membersOf(Species.PREDATOR);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                int victim = quarries.get(id).prey;
                if (victim != Quarry.NONE && energies.get(victim).amount > 0) {
                    energies.get(victim).amount = 0;
                    energies.get(id).amount += Rules.MEAL;
                    habitat.ledger().add(Species.PREY, LifeEvent.KILL);
                }
            }
        }
    }
}
