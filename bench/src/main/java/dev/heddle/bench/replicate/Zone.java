package dev.heddle.bench.replicate;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.replication.Schema;
import dev.heddle.space.Space;
import dev.heddle.time.Time;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A square of wandering entities, of which a tenth move in each frame.
 *
 * @param side the length of its edges, which wrap
 */
public record Zone(int entities, float side) implements Plugin {
    public record Position(float x, float y) {}

    public record Health(int points, int most) {}

    public record Look(int model, int colour) {}

    /** In which tenth of the frames it moves. */
    record Beat(int phase) {}

    public static final double SIGHT = 50;
    public static final double MARGIN = 2;
    public static final Schema COMPONENTS = Schema.of(Position.class, Health.class, Look.class);

    /** So large that each client sees about so many. */
    public static Zone seeing(int visible, int entities) {
        return new Zone(entities, (float) (SIGHT * Math.sqrt(Math.PI * entities / visible)));
    }

    public Space<Position> space() {
        return Space.plane("zone", Position.class, Position::x, Position::y).wrapping(side, side);
    }

    public List<Entity> populate(World world, int count) {
        RandomGenerator random = world.random("places");
        return world.spawnBatch(
                count,
                number -> new Position(random.nextFloat(side), random.nextFloat(side)),
                number -> new Health(random.nextInt(1_000), 1_000),
                number -> new Look(random.nextInt(100), random.nextInt(1 << 24)),
                number -> new Beat(random.nextInt(10)));
    }

    @Override
    public void addTo(App.Builder app) {
        app.addSystem(Stage.UPDATE, "wander", this::wander);
    }

    private Runnable wander(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query all = system.query();
        Read<Beat> beat = all.read(Beat.class);
        Write<Position> position = all.write(Position.class);
        return () -> {
            long phase = time.get().frame() % 10;
            all.parallelForEach(row -> {
                if (beat.get(row).phase == phase) {
                    Position old = position.get(row);
                    RandomGenerator random = row.random();
                    position.set(row, new Position((float) Space.wrap(old.x + random.nextFloat(-1, 1), side), (float)
                            Space.wrap(old.y + random.nextFloat(-1, 1), side)));
                }
            });
        };
    }
}
