package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Lifespan;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Quarry;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.bench.ecosystem.Components.Velocity;
import java.util.List;

/** Hashes every animal in iteration order, and every resource that outlasts a step. */
final class Checksum {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private long hash;

    private Checksum() {}

    static long of(World world) {
        Checksum checksum = new Checksum();
        checksum.addAnimals(world.query());
        checksum.addResources(world);
        return checksum.hash;
    }

    private void addAnimals(Query animals) {
        Read<Position> position = animals.read(Position.class);
        Read<Velocity> velocity = animals.read(Velocity.class);
        Read<Steering> steering = animals.read(Steering.class);
        Read<Energy> energy = animals.read(Energy.class);
        Read<Lifespan> lifespan = animals.read(Lifespan.class);
        Read<Crowding> crowding = animals.read(Crowding.class);
        Read<Quarry> quarry = animals.readOptional(Quarry.class);
        animals.forEach(row -> {
            add(row.entity().bits());
            addFloats(position.get(row).x(), position.get(row).y());
            addFloats(velocity.get(row).dx(), velocity.get(row).dy());
            addFloats(steering.get(row).dx(), steering.get(row).dy());
            addFloats(energy.get(row).amount());
            add(lifespan.get(row).stepsLeft());
            add(crowding.get(row).neighbours());
            if (quarry.has(row)) {
                add(quarry.get(row).prey().bits());
            }
        });
    }

    private void addResources(World world) {
        addFloats(world.resource(Grass.class).amounts);
        Weather weather = world.resource(Weather.class);
        addFloats(weather.growth(), weather.windX(), weather.windY());
        Census census = world.resource(Census.class);
        for (Population population : List.of(census.prey(), census.predators())) {
            add(population.founders());
            add(population.births());
            add(population.immigrants());
            add(population.deaths());
        }
    }

    private void addFloats(float... values) {
        for (float value : values) {
            add(Float.floatToIntBits(value));
        }
    }

    private void add(long value) {
        long mixed = (hash + value + 1) * GOLDEN_RATIO;
        hash = mixed ^ (mixed >>> Integer.SIZE);
    }
}
