package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.examples.Components.Health;
import dev.heddle.examples.Components.Position;
import dev.heddle.examples.Components.Target;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Structural changes, recorded and direct. */
final class Changes {
    private Changes() {}

    static BooleanSupplier populate(SystemSetup system) {
        Spawner spawner = system.spawner();
        Commands commands = system.commands();
        return () -> {
            Entity prey = spawner.spawn(new Position(5, 5), new Health(10));
            commands.spawn(new Position(0, 0), new Target(prey));
            return true;
        };
    }

    static List<Entity> lineUp(World world) {
        return world.spawnBatch(1_000, i -> new Position(i, 0), i -> new Health(i % 2));
    }

    static void buryTheDead(World world) {
        Query living = world.query();
        Read<Health> health = living.read(Health.class);
        living.forEach(row -> {
            if (health.get(row).points() <= 0) {
                world.despawn(row.entity());
            }
        });
    }
}
