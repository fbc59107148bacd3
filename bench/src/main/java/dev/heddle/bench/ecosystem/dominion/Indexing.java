package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import dev.heddle.bench.ecosystem.dominion.Components.Velocity;
import java.util.ArrayList;
import java.util.List;

/** The system that rebuilds a species' grid. Dominion's entities have no public number, so it numbers them. */
final class Indexing implements Runnable {
    private final List<Entity> numbered = new ArrayList<>();
    private final Results<Position> positions;
    private final Results<With2<Position, Velocity>> animals;
    private final Grid grid;

    Indexing(Dominion dominion, Habitat habitat, Species species) {
        positions = Components.only(species, dominion.findCompositionsWith(Position.class));
        animals = Components.only(species, dominion.findEntitiesWith(Position.class, Velocity.class));
        grid = habitat.grid(species);
    }

    @Override
    public void run() {
        grid.clear();
        for (Position at : positions) {
            grid.count(at.x, at.y);
        }
        grid.allot();
        numbered.clear();
        for (With2<Position, Velocity> animal : animals) {
            Position at = animal.comp1();
            Velocity velocity = animal.comp2();
            grid.place(numbered.size(), at.x, at.y, velocity.dx, velocity.dy);
            numbered.add(animal.entity());
        }
    }

    /** The entity that has a number in the grid. */
    Entity entity(long number) {
        return numbered.get((int) number);
    }
}
