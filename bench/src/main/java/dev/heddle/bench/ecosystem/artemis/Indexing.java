package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.artemis.Components.Position;
import dev.heddle.bench.ecosystem.artemis.Components.Velocity;

/** The system that rebuilds both grids. */
final class Indexing extends AnimalSystem {
    @Override
    protected void processSystem() {
        for (Species species : BOTH_SPECIES) {
            index(membersOf(species), habitat.grid(species));
        }
    }

    private void index(IntBag animals, Grid grid) {
        int[] ids = animals.getData();
        grid.clear();
        for (int i = 0, size = animals.size(); i < size; i++) {
            Position at = positions.get(ids[i]);
            grid.count(at.x, at.y);
        }
        grid.allot();
        for (int i = 0, size = animals.size(); i < size; i++) {
            int id = ids[i];
            Position at = positions.get(id);
            Velocity velocity = velocities.get(id);
            grid.place(id, at.x, at.y, velocity.dx, velocity.dy);
        }
    }
}
