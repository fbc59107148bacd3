package dev.heddle.bench.jmh.structure;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Heddle's three ways to spawn. */
final class HeddleSpawn {
    private final int count;
    private List<Entity> spawned = List.of();

    private HeddleSpawn(int count) {
        this.count = count;
    }

    /** One by one, from exclusive systems. */
    static Change direct(int count) {
        HeddleSpawn systems = new HeddleSpawn(count);
        return new HeddleChange(systems::spawnEach, systems::despawnEach, HeddleSpawn::marking);
    }

    /** All in one call and then despawned one by one, from exclusive systems. */
    static Change inBatch(int count) {
        HeddleSpawn systems = new HeddleSpawn(count);
        return new HeddleChange(systems::spawnBatch, systems::despawnEach, HeddleSpawn::marking);
    }

    /** By the commands of ordinary systems, despawning from a row loop. */
    static Change byCommands(int count) {
        return new HeddleChange(
                new HeddleSpawn(count)::recordSpawns, HeddleSpawn::recordDespawns, HeddleSpawn::marking);
    }

    private Runnable spawnEach(SystemSetup system) {
        World world = system.world();
        Entity[] entities = new Entity[count];
        spawned = Arrays.asList(entities);
        return () -> HeddleMovers.spawn(world, entities);
    }

    private Runnable spawnBatch(SystemSetup system) {
        World world = system.world();
        return () -> spawned = world.spawnBatch(count, HeddleMovers::position, number -> HeddleMovers.velocity());
    }

    private Runnable despawnEach(SystemSetup system) {
        World world = system.world();
        return () -> {
            for (Entity entity : spawned) {
                world.despawn(entity);
            }
        };
    }

    private Runnable recordSpawns(SystemSetup system) {
        Commands commands = system.commands();
        return () -> {
            for (int number = 0; number < count; number++) {
                commands.spawn(HeddleMovers.position(number), HeddleMovers.velocity());
            }
        };
    }

    private static Runnable recordDespawns(SystemSetup system) {
        Commands commands = system.commands();
        Query movers = system.query().with(Position.class, Velocity.class);
        return () -> movers.forEach(row -> commands.despawn(row.entity()));
    }

    private static ToLongFunction<Row> marking(Query query) {
        Read<Position> position = query.read(Position.class);
        Read<Velocity> velocity = query.read(Velocity.class);
        return row -> {
            Position p = position.get(row);
            Velocity v = velocity.get(row);
            return Marks.ofMover(p.x(), p.y(), p.z(), v.dx(), v.dy(), v.dz());
        };
    }
}
