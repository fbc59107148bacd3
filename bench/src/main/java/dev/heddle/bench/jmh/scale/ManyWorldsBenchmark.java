package dev.heddle.bench.jmh.scale;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Ticks 1,000 apps, each of which moves 100 entities, as fast as they go: by server loops on one pool with a thread for
 * each core, or by a plain loop on one thread. An operation is one frame of one app.
 */
@Warmup(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OperationsPerInvocation(ManyWorldsBenchmark.TICKS)
public class ManyWorldsBenchmark extends Defaults {
    public static final int WORLDS = 1_000;
    public static final int ENTITIES = 100;
    static final int TICKS = 10 * WORLDS;

    /** One of the apps. */
    public static Movers smallWorld(App.Builder builder) {
        Movers movers = new Movers(builder.threads(1));
        movers.spawnBatch(ENTITIES);
        return movers;
    }

    @State(Scope.Thread)
    public static class Worlds {
        final List<Movers> all =
                Stream.generate(() -> smallWorld(App.builder())).limit(WORLDS).toList();

        @TearDown
        public void check() {
            all.forEach(movers -> movers.check(ENTITIES));
        }
    }

    @State(Scope.Thread)
    public static class OnPool {
        /** So short that every app is always due. */
        private static final Duration PERIOD = Duration.ofNanos(1);

        private final Worlds worlds = new Worlds();
        private final ForkJoinPool pool = new ForkJoinPool();
        private final List<CompletableFuture<?>> loops = new ArrayList<>();
        private final AtomicLong ticks = new AtomicLong();
        private final Semaphore batches = new Semaphore(0);

        @Setup
        public void start() {
            for (Movers movers : worlds.all) {
                loops.add(movers.loop(PERIOD)
                        .onOverrun(overrun -> {})
                        .afterEachFrame(this::count)
                        .startOn(pool));
            }
        }

        private void count() {
            if (ticks.incrementAndGet() % TICKS == 0) {
                batches.release();
            }
        }

        /** The loops go on between iterations, and those ticks must not count. */
        @Setup(Level.Iteration)
        public void awaitNewBatch() throws InterruptedException {
            batches.drainPermits();
            awaitBatch();
        }

        void awaitBatch() throws InterruptedException {
            if (!batches.tryAcquire(1, TimeUnit.MINUTES)) {
                throw new AssertionError("The loops have stopped ticking.");
            }
        }

        @TearDown
        public void check() {
            worlds.all.forEach(Movers::close);
            loops.forEach(CompletableFuture::join);
            pool.shutdown();
            worlds.check();
            if (worlds.all.stream().anyMatch(movers -> movers.frames() == 0)) {
                throw new AssertionError("An app never had a turn.");
            }
        }
    }

    @Benchmark
    public void pool(OnPool state) throws InterruptedException {
        state.awaitBatch();
    }

    @Benchmark
    public void plain(Worlds worlds) {
        for (int round = 0; round < TICKS / WORLDS; round++) {
            worlds.all.forEach(Movers::frame);
        }
    }
}
