package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.bench.ecosystem.Components.Velocity;
import java.util.random.RandomGenerator;

/** The systems that turn steering into movement. */
final class Motion {
    private Motion() {}

    /** Adds steering and a little wandering to the velocity, within the species' range of speeds. */
    static Runnable accelerate(SystemSetup system, Species species) {
        Query animals = species.select(system.query());
        Read<Steering> steering = animals.read(Steering.class);
        Write<Velocity> velocity = animals.write(Velocity.class);
        Traits traits = species.traits();
        return () -> animals.parallelForEach(row -> {
            Velocity old = velocity.get(row);
            Steering wish = steering.get(row);
            RandomGenerator random = row.random();
            float dx = old.dx() + wish.dx() + Chance.wander(random);
            float dy = old.dy() + wish.dy() + Chance.wander(random);
            float scale = traits.speedFactor(dx, dy);
            velocity.set(row, new Velocity(dx * scale, dy * scale));
        });
    }

    /** Moves every animal by its velocity and the wind. */
    static Runnable move(SystemSetup system) {
        Query animals = system.query();
        Read<Velocity> velocity = animals.read(Velocity.class);
        Write<Position> position = animals.write(Position.class);
        ReadResource<Terrain> land = system.readResource(Terrain.class);
        ReadResource<Weather> sky = system.readResource(Weather.class);
        return () -> {
            Terrain terrain = land.get();
            Weather weather = sky.get();
            animals.parallelForEach(row -> {
                Position at = position.get(row);
                Velocity by = velocity.get(row);
                float x = terrain.wrap(at.x() + by.dx() + weather.windX());
                float y = terrain.wrap(at.y() + by.dy() + weather.windY());
                position.set(row, new Position(x, y));
            });
        };
    }
}
