package dev.heddle.bench.ecosystem;

import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Velocity;
import dev.heddle.space.Space;

/** The spaces in which each species is found. */
record Ranges(Space<Position> prey, Space<Position> predators) {
    Ranges(Terrain terrain) {
        this(of(Species.PREY, terrain).carrying(Velocity.class), of(Species.PREDATOR, terrain));
    }

    private static Space<Position> of(Species species, Terrain terrain) {
        return Space.plane(species.name(), Position.class, Position::x, Position::y)
                .wrapping(terrain.side(), terrain.side())
                .where(species::select);
    }
}
