package dev.heddle.bench.jmh.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;
import dev.heddle.space.Space;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One frame in which 100,000 entities are sorted into a grid, and each adds up the offsets and velocities of about a
 * dozen neighbours. The rival is a hand-written counting sort over plain float arrays, in which cells are as wide as
 * the radius.
 */
@OperationsPerInvocation(NeighbourBenchmark.ENTITIES)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class NeighbourBenchmark extends Defaults {
    static final int ENTITIES = 100_000;
    private static final int CELLS = 158;
    private static final float RADIUS = 8;
    private static final float SIDE = CELLS * RADIUS;

    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    record Pull(float x, float y) {}

    /** The same entities for both. */
    @State(Scope.Thread)
    public abstract static class Crowd {
        final Random random = new Random(1);
        final float[] x = numbers(SIDE);
        final float[] y = numbers(SIDE);
        final float[] vx = numbers(1);
        final float[] vy = numbers(1);

        private float[] numbers(float bound) {
            float[] numbers = new float[ENTITIES];
            for (int index = 0; index < ENTITIES; index++) {
                numbers[index] = random.nextFloat() * bound;
            }
            return numbers;
        }

        abstract Pull pullOn(int entity);

        @TearDown
        public void checkAnswer() {
            for (int own = 0; own < ENTITIES; own += 9_973) {
                double pull = 0;
                for (int other = 0; other < ENTITIES; other++) {
                    double dx = x[other] - x[own];
                    double dy = y[other] - y[own];
                    pull += other != own && dx * dx + dy * dy <= RADIUS * RADIUS ? dx + vx[other] + dy + vy[other] : 0;
                }
                if (Math.abs(pullOn(own).x() + pullOn(own).y() - pull) > 1e-3) {
                    throw new AssertionError(
                            "Entity " + own + " has " + pullOn(own) + ", whose parts should add up to " + pull + ".");
                }
            }
        }
    }

    /** Heddle on one thread. */
    public static class OnHeddle extends Crowd {
        private static final Space<Position> SPACE =
                Space.plane("crowd", Position.class, Position::x, Position::y).carrying(Velocity.class);

        App app;
        private List<Entity> entities;

        @Setup
        public void setUp() {
            OtherSystems.run();
            app = App.builder()
                    .threads(1)
                    .addPlugin(SPACE.indexedBefore(Stage.UPDATE))
                    .addSystem(Stage.UPDATE, "pull", OnHeddle::pull)
                    .build();
            entities = app.world()
                    .spawnBatch(
                            ENTITIES,
                            index -> new Position(x[index], y[index]),
                            index -> new Velocity(vx[index], vy[index]),
                            index -> new Pull(0, 0));
        }

        private static Runnable pull(SystemSetup system) {
            Nearby<Position> nearby = SPACE.simultaneous(system);
            NeighbourRead<Velocity> velocity = nearby.read(Velocity.class);
            Query all = system.query();
            Write<Pull> pull = all.write(Pull.class);
            return () -> all.parallelForEach(row -> {
                double x = 0;
                double y = 0;
                for (Neighbour other : nearby.within(row.entity(), RADIUS)) {
                    Velocity heading = velocity.get(other);
                    x += other.dx() + heading.x();
                    y += other.dy() + heading.y();
                }
                pull.set(row, new Pull((float) x, (float) y));
            });
        }

        @Override
        Pull pullOn(int entity) {
            return requireNonNull(app.world().get(entities.get(entity), Pull.class));
        }
    }

    /** No engine at all. */
    public static class OnArrays extends Crowd {
        private final int[] starts = new int[CELLS * CELLS + 1];
        private final float[] sortedX = new float[ENTITIES];
        private final float[] sortedY = new float[ENTITIES];
        private final float[] sortedVx = new float[ENTITIES];
        private final float[] sortedVy = new float[ENTITIES];
        private final float[] pullX = new float[ENTITIES];
        private final float[] pullY = new float[ENTITIES];

        private static int band(float coordinate) {
            return Math.min(CELLS - 1, (int) (coordinate / RADIUS));
        }

        void frame() {
            Arrays.fill(starts, 0);
            for (int own = 0; own < ENTITIES; own++) {
                starts[band(y[own]) * CELLS + band(x[own])]++;
            }
            for (int cell = 1; cell < starts.length; cell++) {
                starts[cell] += starts[cell - 1];
            }
            for (int own = 0; own < ENTITIES; own++) {
                int place = --starts[band(y[own]) * CELLS + band(x[own])];
                sortedX[place] = x[own];
                sortedY[place] = y[own];
                sortedVx[place] = vx[own];
                sortedVy[place] = vy[own];
            }
            for (int own = 0; own < ENTITIES; own++) {
                pull(own);
            }
        }

        /** It meets the entity itself too, and so starts by taking that off. */
        private void pull(int own) {
            float sumX = -vx[own];
            float sumY = -vy[own];
            int left = Math.max(0, band(x[own]) - 1);
            int right = Math.min(CELLS - 1, band(x[own]) + 1);
            for (int line = Math.max(0, band(y[own]) - 1), last = Math.min(CELLS - 1, band(y[own]) + 1);
                    line <= last;
                    line++) {
                for (int place = starts[line * CELLS + left], end = starts[line * CELLS + right + 1];
                        place < end;
                        place++) {
                    float dx = sortedX[place] - x[own];
                    float dy = sortedY[place] - y[own];
                    if (dx * dx + dy * dy <= RADIUS * RADIUS) {
                        sumX += dx + sortedVx[place];
                        sumY += dy + sortedVy[place];
                    }
                }
            }
            pullX[own] = sumX;
            pullY[own] = sumY;
        }

        @Override
        Pull pullOn(int entity) {
            return new Pull(pullX[entity], pullY[entity]);
        }
    }

    @Benchmark
    public void heddle(OnHeddle crowd) {
        crowd.app.advance(Duration.ZERO);
    }

    @Benchmark
    public void arrays(OnArrays crowd) {
        crowd.frame();
    }
}
