package dev.heddle.bench.jmh.scale;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One pass over all of 1,000,000 or 10,000,000 entities, on one thread: a frame that moves them, spawning them one by
 * one into an empty world, or despawning them in the order of spawning.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 3,
        jvmArgsAppend = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
public class GrowthBenchmark extends Defaults {
    public static final int SMALL = 1_000_000;
    public static final int LARGE = 10_000_000;

    /** What the three kinds of world share. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public abstract static class Sized {
        @Param({"" + SMALL, "" + LARGE})
        public int entities;

        Movers movers;
        private boolean first = true;

        final void newWorld() {
            // JMH would run a setup method of this class after those of its subclasses.
            if (first) {
                first = false;
                OtherSystems.run();
            }
            movers = new Movers(App.builder().threads(1));
            // The pass should not pay for collecting the previous one's world.
            System.gc();
        }
    }

    /** One full world for all passes. */
    public static class Moving extends Sized {
        @Setup
        public void setUp() {
            newWorld();
            movers.spawnBatch(entities);
        }

        @TearDown
        public void checkAnswer() {
            movers.check(entities);
        }
    }

    /** An empty world for each pass, so that growing its tables is part of the cost. */
    public static class Filling extends Sized {
        @Setup(Level.Invocation)
        public void setUp() {
            newWorld();
        }

        @TearDown(Level.Invocation)
        public void checkAnswer() {
            movers.check(entities);
        }
    }

    /** A full world for each pass. */
    public static class Emptying extends Sized {
        List<Entity> spawned = List.of();

        @Setup(Level.Invocation)
        public void setUp() {
            newWorld();
            spawned = movers.spawnBatch(entities);
        }

        @TearDown(Level.Invocation)
        public void checkAnswer() {
            movers.check(0);
        }
    }

    @Benchmark
    public void frame(Moving state) {
        state.movers.frame();
    }

    @Benchmark
    public void spawn(Filling state) {
        state.movers.spawnOneByOne(state.entities);
    }

    @Benchmark
    public void despawn(Emptying state) {
        state.movers.despawn(state.spawned);
    }
}
