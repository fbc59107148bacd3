package dev.heddle.cluster;

import com.typesafe.config.Config;
import dev.heddle.cluster.Message.ToWorld;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.Props;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ClusterShardingSettings;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops the actor system behind a {@link Node}, and holds the actors that it talks to. Any thread may use
 * it.
 */
final class NodeRuntime {
    private static final String WORLDS = "worlds";

    /** About ten for each of 100 nodes. All nodes must agree on it, so it cannot change in a rolling upgrade. */
    private static final int SHARDS = 1_000;

    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(60);

    final Database database;
    final WorldSettings settings;
    final ActorSystem system;
    final Cluster cluster;
    final Set<String> running = ConcurrentHashMap.newKeySet();
    final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    final ActorRef worlds;
    final SendGate gate;

    /** Users' continuations run here, also after the node has stopped. Its threads end by themselves. */
    final Executor callbacks = new ForkJoinPool(16, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);

    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "heddle-cluster-clock"));

    private NodeRuntime(ActorSystem system, Database database, WorldSettings settings, Duration timeout) {
        this.system = system;
        this.database = database;
        this.settings = settings;
        cluster = Cluster.get(system);
        ShardRegion.MessageExtractor extractor = new ShardRegion.HashCodeMessageExtractor(SHARDS) {
            @Override
            public @Nullable String entityId(Object message) {
                return message instanceof ToWorld addressed ? addressed.world() : null;
            }
        };
        ClusterSharding sharding = ClusterSharding.get(system);
        // There is no proxy beside the region. The coordinator would not hear that a leaving node's proxy has stopped,
        // and would wait a minute for it to agree to a hand-over.
        WorldActor.Shared shared = new WorldActor.Shared(
                settings, clock, () -> sharding.shardRegion(WORLDS), running, new AtomicInteger());
        ClusterShardingSettings shardingSettings = ClusterShardingSettings.create(system);
        worlds = sharding.start(
                WORLDS,
                Props.create(WorldActor.class, () -> new WorldActor(shared)).withDispatcher("heddle.worlds"),
                shardingSettings,
                extractor,
                sharding.defaultShardAllocationStrategy(shardingSettings),
                WorldActor.Signal.STOP);
        gate = new SendGate(system.actorOf(Props.create(Links.class, () -> new Links(worlds)), "links"), timeout);
        new Shutdown(system, clock, gate, worlds, shared.actors()).register();
    }

    static NodeRuntime start(PekkoSettings pekko, Database database, WorldSettings settings, Duration timeout)
            throws IOException, InterruptedException {
        Config config = pekko.toConfig(database, settings.release());
        // Slick logs through SLF4J, which otherwise warns a program that has no use for it.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        Closeable held = open(database);
        ActorSystem system;
        try {
            system = ActorSystem.create(PekkoSettings.SYSTEM, config, NodeRuntime.class.getClassLoader());
        } catch (RuntimeException unstarted) {
            held.close();
            throw new IOException(
                    "The node cannot start. If its port is in use, give listenOn another. "
                            + RunningWorld.describe(unstarted),
                    unstarted);
        }
        NodeRuntime runtime = new NodeRuntime(system, database, settings, timeout);
        // This runs on a thread of its own, since the actor system's have ended.
        var unused = system.getWhenTerminated()
                .whenCompleteAsync(
                        (done, failure) -> runtime.release(held),
                        task -> new Thread(task, "heddle-cluster-stop").start());
        runtime.join(pekko.seeds());
        return runtime;
    }

    /** An embedded database stays open, and locked against other processes, for as long as one connection does. */
    private static Closeable open(Database database) throws IOException {
        try {
            Connection connection = database.connect();
            Closeable closer = () -> {
                try {
                    connection.close();
                } catch (SQLException unclosed) {
                    throw new IOException(unclosed);
                }
            };
            boolean isHeld = false;
            try {
                database.prepare(connection);
                isHeld = database.isEmbedded();
            } finally {
                if (!isHeld) {
                    closer.close();
                }
            }
            return closer;
        } catch (SQLException refused) {
            throw new IOException(
                    "The node cannot use its database. Check the URL, or that no other node has the folder. "
                            + refused.getMessage(),
                    refused);
        }
    }

    private void join(List<Address> seeds) throws IOException, InterruptedException {
        CountDownLatch isUp = new CountDownLatch(1);
        cluster.registerOnMemberUp(isUp::countDown);
        cluster.joinSeedNodes(seeds.isEmpty() ? List.of(cluster.selfAddress()) : seeds);
        try {
            if (!isUp.await(JOIN_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException(
                        "No seed has let this node join in a minute. Start the first seed too, and check that each is spelt as in its own listenOn, and that all nodes use TLS or none.");
            }
        } catch (IOException | InterruptedException unjoined) {
            system.terminate();
            throw unjoined;
        }
        system.actorOf(
                Props.create(Waker.class, () -> new Waker(database, worlds))
                        .withDispatcher("pekko.actor.default-blocking-io-dispatcher"),
                "waker");
    }

    private void release(Closeable held) {
        clock.shutdownNow();
        try {
            held.close();
        } catch (IOException unclosed) {
            LogBridge.LOG.log(System.Logger.Level.WARNING, "The database did not close.", unclosed);
        }
        gate.abandon();
        stopped.complete(null);
    }

    void close() {
        CoordinatedShutdown.get(system).runAll(CoordinatedShutdown.clusterLeavingReason());
        stopped.join();
    }
}
