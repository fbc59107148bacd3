package dev.heddle.bench.jmh.features;

import dev.heddle.Entity;
import dev.heddle.ParallelFor;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.replicate.Zone;
import dev.heddle.replication.Replication;
import dev.heddle.replication.View;
import dev.heddle.replication.Viewer;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;
import dev.heddle.space.Space;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One frame on two threads, in which a tenth of the entities move and each of 1,000 clients gets its bytes. Either
 * 100,000 entities are spread out so that each client sees about 200, or the clients are all there is, in one spot. The
 * rival searches a space, and writes each view whole into a buffer that it keeps.
 */
@Warmup(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class ReplicationBenchmark extends Defaults {
    private static final int CLIENTS = 1_000;

    /** A server, and the length of each client's latest message. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public abstract static class Server {
        @Param({"false", "true"})
        public boolean inOneSpot;

        final List<Entity> avatars = new ArrayList<>();
        final int[] lengths = new int[CLIENTS];
        App app;

        abstract void addSending(App.Builder builder, Zone zone);

        void connect(int client) {}

        @Setup
        public void setUp() {
            OtherSystems.run();
            Zone zone = inOneSpot ? new Zone(CLIENTS, (float) Zone.SIGHT) : Zone.seeing(200, 100_000);
            App.Builder builder = App.builder().threads(2).addPlugin(zone);
            addSending(builder, zone);
            app = builder.build();
            avatars.addAll(zone.populate(app.world(), zone.entities()).subList(0, CLIENTS));
            IntStream.range(0, CLIENTS).forEach(this::connect);
        }

        public long frame() {
            app.advance(Duration.ZERO);
            return IntStream.of(lengths).sum();
        }

        @TearDown
        public void checkAnswer() {
            app.close();
            if (IntStream.of(lengths).average().orElseThrow() < 100) {
                throw new AssertionError("The messages are too short to hold what has moved.");
            }
        }
    }

    /** Each client acknowledges a tick before the next. */
    @SuppressWarnings("NullAway.Init")
    public static class Deltas extends Server {
        private final Viewer[] viewers = new Viewer[CLIENTS];
        private Replication replication;

        @Override
        void addSending(App.Builder builder, Zone zone) {
            replication =
                    Replication.builder(Zone.COMPONENTS).space(zone.space()).build();
            builder.addPlugin(replication);
        }

        @Override
        void connect(int client) {
            viewers[client] =
                    replication.connect(0, View.within(avatars.get(client), Zone.SIGHT, Zone.MARGIN), update -> {
                        lengths[client] = update.toBytes().length;
                        viewers[client].acknowledge(update.receipt());
                    });
        }
    }

    /** It sends no checksum, and leaves it to the client to work out who has left. */
    public static class Whole extends Server {
        private static final ThreadLocal<ByteBuffer> BUFFERS =
                ThreadLocal.withInitial(() -> ByteBuffer.allocate(1 << 16));

        private final byte[][] messages = new byte[CLIENTS][];

        @Override
        void addSending(App.Builder builder, Zone zone) {
            Space<Zone.Position> space = zone.space().carrying(Zone.Position.class, Zone.Health.class, Zone.Look.class);
            builder.addPlugin(space.indexedBefore(Stage.LAST)).addSystem(Stage.LAST, "send", system -> {
                Nearby<Zone.Position> nearby = space.simultaneous(system);
                NeighbourRead<Zone.Position> position = nearby.read(Zone.Position.class);
                NeighbourRead<Zone.Health> health = nearby.read(Zone.Health.class);
                NeighbourRead<Zone.Look> look = nearby.read(Zone.Look.class);
                ParallelFor parallel = system.parallelFor();

                return () -> parallel.run(CLIENTS, client -> {
                    ByteBuffer out = BUFFERS.get().clear();
                    for (Neighbour other : nearby.within(avatars.get(client), Zone.SIGHT)) {
                        out.putLong(other.entity().bits())
                                .putFloat(position.get(other).x())
                                .putFloat(position.get(other).y());
                        out.putInt(health.get(other).points())
                                .putInt(health.get(other).most())
                                .putInt(look.get(other).model())
                                .putInt(look.get(other).colour());
                    }
                    byte[] message = new byte[out.position()];
                    out.get(0, message);
                    messages[client] = message;
                    lengths[client] = message.length;
                });
            });
        }
    }

    @Benchmark
    public long deltas(Deltas server) {
        return server.frame();
    }

    @Benchmark
    public long whole(Whole server) {
        return server.frame();
    }
}
