package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Grass;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.artemis.Components.Energy;
import dev.heddle.bench.ecosystem.artemis.Components.Position;

/** The systems that turn grass into energy. */
final class Grazing {
    private Grazing() {}

    static final class Graze extends AnimalSystem {
        @Override
        protected void processSystem() {
            Grass grass = habitat.grass();
            Grid grid = habitat.grid(Species.PREY);
            IntBag animals = membersOf(Species.PREY);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                Position at = positions.get(id);
                Energy energy = energies.get(id);
                energy.amount = grass.energyAfterGrazing(energy.amount, at.x, at.y, grid);
            }
        }
    }

    static final class GrowGrass extends AnimalSystem {
        @Override
        protected void processSystem() {
            habitat.growGrass();
        }
    }
}
