package dev.heddle.bench.jmh.structure;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.bench.jmh.Position;
import java.util.function.ToLongFunction;

/** Heddle's two ways to add and remove a component. */
final class HeddleAddRemove {
    record Health(int points) {}

    private final Entity[] entities;

    private HeddleAddRemove(int count) {
        entities = new Entity[count];
    }

    /** From exclusive systems. */
    static Change direct(int count) {
        HeddleAddRemove systems = new HeddleAddRemove(count);
        return systems.populate(systems::insertEach, systems::removeEach);
    }

    /** By the commands of ordinary systems. */
    static Change byCommands(int count) {
        HeddleAddRemove systems = new HeddleAddRemove(count);
        return systems.populate(systems::recordInserts, systems::recordRemovals);
    }

    private Change populate(SystemFactory add, SystemFactory remove) {
        HeddleChange change = new HeddleChange(add, remove, HeddleAddRemove::marking);
        HeddleMovers.spawn(change.world(), entities);
        return change;
    }

    private Runnable insertEach(SystemSetup system) {
        World world = system.world();
        return () -> {
            for (int number = 0; number < entities.length; number++) {
                world.insert(entities[number], new Health(number));
            }
        };
    }

    private Runnable removeEach(SystemSetup system) {
        World world = system.world();
        return () -> {
            for (Entity entity : entities) {
                world.remove(entity, Health.class);
            }
        };
    }

    private Runnable recordInserts(SystemSetup system) {
        Commands commands = system.commands();
        return () -> {
            for (int number = 0; number < entities.length; number++) {
                commands.insert(entities[number], new Health(number));
            }
        };
    }

    private Runnable recordRemovals(SystemSetup system) {
        Commands commands = system.commands();
        return () -> {
            for (Entity entity : entities) {
                commands.remove(entity, Health.class);
            }
        };
    }

    private static ToLongFunction<Row> marking(Query query) {
        Read<Position> position = query.read(Position.class);
        Read<Health> health = query.read(Health.class);
        return row -> Marks.ofHealth(position.get(row).x(), health.get(row).points());
    }
}
