package dev.heddle.bench.jmh.structure;

import static dev.heddle.bench.jmh.structure.Marks.DX;
import static dev.heddle.bench.jmh.structure.Marks.DY;
import static dev.heddle.bench.jmh.structure.Marks.DZ;
import static dev.heddle.bench.jmh.structure.Marks.Y;
import static dev.heddle.bench.jmh.structure.Marks.Z;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.heddle.bench.ecosystem.dominion.Dominions;

/** Numbered entities with a position and a velocity, in Dominion. They come from a prepared composition. */
final class DominionMovers {
    record Position(float x, float y, float z) {}

    record Velocity(float dx, float dy, float dz) {}

    final Dominion dominion;
    final Entity[] entities;
    private final Composition.Of2<Position, Velocity> mover;

    DominionMovers(int count) {

        dominion = Dominions.create();
        entities = new Entity[count];
        mover = dominion.composition().of(Position.class, Velocity.class);
    }

    void spawn() {
        for (int number = 0; number < entities.length; number++) {
            entities[number] = dominion.createPreparedEntity(
                    mover.withValue(new Position(number, Y, Z), new Velocity(DX, DY, DZ)));
        }
    }
}
