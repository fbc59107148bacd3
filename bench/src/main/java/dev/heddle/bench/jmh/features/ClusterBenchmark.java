package dev.heddle.bench.jmh.features;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.bench.failover.ScratchSchema;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.Position;
import dev.heddle.cluster.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a node costs its worlds. The journal is in the PostgreSQL that the variable {@code HEDDLE_DATABASE} names, or
 * else in an embedded H2 file. The figures are frame periods, so each operation waits for a frame.
 */
@Warmup(iterations = 5, time = 5)
@Measurement(iterations = 2, time = 5)
public class ClusterBenchmark extends Defaults {
    private static final int SMALL_WORLDS = 200;
    private static final int INPUTS_PER_FRAME = 10;

    public record Push(int strength) {}

    /** Each frame it swirls its entities, with a cost that follows their number, and gives a permit. */
    private record Swirl(int entities, Semaphore frames, LongAdder pushes) implements Plugin {
        @Override
        public void addTo(App.Builder app) {
            app.addSystem(Stage.STARTUP, "populate", system -> {
                World world = system.world();
                return () -> world.spawnBatch(entities, i -> new Position(i, 1, 0));
            });
            app.addObserver(Push.class, "push", system -> push -> pushes.add(push.strength()));
            app.addSystem(Stage.UPDATE, "swirl", system -> {
                Query all = system.query();
                Write<Position> position = all.write(Position.class);
                return () -> {
                    all.forEach(row -> {
                        Position p = position.get(row);
                        position.set(row, new Position((float) Math.sin(p.y()) + 2, (float) Math.cos(p.x()) + 2, 0));
                    });
                    frames.release();
                };
            });
        }
    }

    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public abstract static class Worlds {
        final Semaphore frames = new Semaphore(0);
        final LongAdder pushes = new LongAdder();
        final List<AutoCloseable> resources = new ArrayList<>();

        Node start(int entities, UnaryOperator<Node.Builder> settings) throws Exception {
            Node.Builder builder = settings.apply(
                    Node.builder(id -> new Swirl(entities, frames, pushes)).release(1));
            String server = System.getenv("HEDDLE_DATABASE");
            if (server == null) {
                Path folder = Files.createTempDirectory("heddle-bench");
                resources.add(() -> PathUtils.deleteDirectory(folder));
                builder.folder(folder);
            } else {
                ScratchSchema schema = new ScratchSchema(server);
                resources.add(schema);
                builder.database(schema.url());
            }
            Node node = builder.start();
            resources.add(0, node);
            return node;
        }

        @Setup(Level.Iteration)
        public void forgetEarlierFrames() {
            frames.drainPermits();
        }

        @TearDown
        public void checkAnswer() throws Exception {
            for (AutoCloseable resource : resources) {
                resource.close();
            }
            if (pushes.sum() == 0) {
                throw new AssertionError("No input has arrived.");
            }
        }
    }

    /**
     * One world whose frames take about 5 ms, and so follow each other at once. It commits 20 times a second, and is
     * checkpointed six times as often as by default.
     */
    @SuppressWarnings("NullAway.Init")
    public static class Large extends Worlds {
        private static final int ENTITIES = 150_000;

        @Param({"false", "true"})
        public boolean isJournalled;

        Consumer<Push> send;

        @Setup
        public void setUp() throws Exception {
            Duration tick = Duration.ofMillis(1);
            if (isJournalled) {
                Node node = start(
                        ENTITIES,
                        builder -> builder.tick(tick)
                                .checkpointEvery(Duration.ofSeconds(5))
                                .commitEvery(Duration.ofMillis(50)));
                send = push -> {
                    var unused = node.send("large", push);
                };
            } else {
                App app = App.builder()
                        .threads(1)
                        .fixedStep(tick)
                        .addPlugin(new Swirl(ENTITIES, frames, pushes))
                        .build();
                var unused = ServerLoop.of(app, tick).onOverrun(overrun -> {}).start();
                resources.add(app);
                send = app.inbox()::send;
            }
        }
    }

    /** 200 worlds of 100 entities at 20 Hz, each of which gets an input in every tenth frame. */
    @SuppressWarnings("NullAway.Init")
    public static class Small extends Worlds {
        Node node;
        int turn;

        @Setup
        public void setUp() throws Exception {
            node = start(100, builder -> builder);
            IntStream.range(0, SMALL_WORLDS)
                    .mapToObj(world -> node.send("small " + world, new Push(1)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    @Benchmark
    public void frame(Large world) throws InterruptedException {
        for (int input = 0; input < INPUTS_PER_FRAME; input++) {
            world.send.accept(new Push(1));
        }
        world.frames.acquire();
    }

    @Benchmark
    @Warmup(iterations = 2, time = 3)
    public void round(Small worlds) throws InterruptedException {
        for (int input = 0; input < SMALL_WORLDS / 10; input++) {
            var unused = worlds.node.send("small " + worlds.turn++ % SMALL_WORLDS, new Push(1));
        }
        worlds.frames.acquire(SMALL_WORLDS);
    }

    /** The limit: a round of frames takes one period if no world is ever late. */
    @Benchmark
    @Warmup(iterations = 1, time = 1)
    @Measurement(iterations = 2, time = 1)
    public void period() throws InterruptedException {
        Thread.sleep(50);
    }
}
