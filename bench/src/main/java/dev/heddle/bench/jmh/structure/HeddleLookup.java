package dev.heddle.bench.jmh.structure;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.Position;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** A whole frame of an app whose one system looks every entity up. */
@SuppressWarnings("NullAway.Init")
public abstract class HeddleLookup extends LookupState {
    /** An ordinary system, with a query and a handle. */
    public static class ByQuery extends HeddleLookup {
        @Override
        ToLongFunction<Entity[]> declare(SystemSetup system) {
            Query query = system.query();
            Read<Position> position = query.read(Position.class);
            return entities -> {
                long sum = 0;
                for (Entity entity : entities) {
                    sum += (int) position.get(requireNonNull(query.get(entity))).x();
                }
                return sum;
            };
        }
    }

    /** The same from an array of ids' bits, which is how an {@code Entity} in a record is stored. */
    public static class ByBits extends HeddleLookup {
        private long[] bits = {};

        @Override
        ToLongFunction<Entity[]> declare(SystemSetup system) {
            Query query = system.query();
            Read<Position> position = query.read(Position.class);
            return entities -> {
                if (bits.length == 0) {
                    bits = Arrays.stream(entities).mapToLong(Entity::bits).toArray();
                }
                long sum = 0;
                for (long id : bits) {
                    sum += (int) position.get(requireNonNull(query.get(Entity.fromBits(id))))
                            .x();
                }
                return sum;
            };
        }
    }

    /** An exclusive system, with the world. */
    public static class ByWorld extends HeddleLookup {
        @Override
        ToLongFunction<Entity[]> declare(SystemSetup system) {
            World world = system.world();
            return entities -> {
                long sum = 0;
                for (Entity entity : entities) {
                    sum += (int)
                            requireNonNull(world.get(entity, Position.class)).x();
                }
                return sum;
            };
        }
    }

    private App app;
    private Entity[] shuffled;
    private long frameSum;

    /** Asks for the system's handles, and returns its loop. */
    abstract ToLongFunction<Entity[]> declare(SystemSetup system);

    @Override
    void populate(IntStream order) {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(Stage.UPDATE, "look up", system -> {
                    ToLongFunction<Entity[]> loop = declare(system);
                    return () -> frameSum = loop.applyAsLong(shuffled);
                })
                .build();
        Entity[] entities = new Entity[ENTITIES];
        HeddleMovers.spawn(app.world(), entities);
        shuffled = order.mapToObj(number -> entities[number]).toArray(Entity[]::new);
    }

    @Override
    long sum() {
        frameSum = 0;
        app.advance(Duration.ZERO);
        return frameSum;
    }
}
