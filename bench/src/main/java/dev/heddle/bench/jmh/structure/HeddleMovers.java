package dev.heddle.bench.jmh.structure;

import static dev.heddle.bench.jmh.structure.Marks.DX;
import static dev.heddle.bench.jmh.structure.Marks.DY;
import static dev.heddle.bench.jmh.structure.Marks.DZ;
import static dev.heddle.bench.jmh.structure.Marks.Y;
import static dev.heddle.bench.jmh.structure.Marks.Z;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;

/** Numbered entities with a position and a velocity, in Heddle. */
final class HeddleMovers {

    private HeddleMovers() {}

    static Position position(int number) {
        return new Position(number, Y, Z);
    }

    static Velocity velocity() {
        return new Velocity(DX, DY, DZ);
    }

    /** Fills the array with new entities, each numbered by its index. */
    static void spawn(World world, Entity[] entities) {
        for (int number = 0; number < entities.length; number++) {
            entities[number] = world.spawn(position(number), velocity());
        }
    }
}
