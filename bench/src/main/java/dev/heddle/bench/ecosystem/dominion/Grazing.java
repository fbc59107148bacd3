package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.heddle.bench.ecosystem.Grass;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Energy;
import dev.heddle.bench.ecosystem.dominion.Components.Position;

/** The system that turns grass into energy. */
final class Grazing {
    private Grazing() {}

    static Runnable graze(Dominion dominion, Habitat habitat) {
        Results<With2<Position, Energy>> animals =
                Components.only(Species.PREY, dominion.findCompositionsWith(Position.class, Energy.class));
        Grass grass = habitat.grass();
        Grid grid = habitat.grid(Species.PREY);
        return () -> {
            for (With2<Position, Energy> animal : animals) {
                Position at = animal.comp1();
                Energy energy = animal.comp2();
                energy.amount = grass.energyAfterGrazing(energy.amount, at.x, at.y, grid);
            }
        };
    }
}
