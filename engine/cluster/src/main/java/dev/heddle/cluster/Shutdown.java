package dev.heddle.cluster;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.pekko.Done;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.PoisonPill;
import org.apache.pekko.cluster.Cluster;

/**
 * What a node adds to Pekko's shutdown, so that its sends finish and no phase waits for something that cannot come.
 *
 * @param clock ends with the node, and so ends what is scheduled here
 */
record Shutdown(
        ActorSystem system, ScheduledExecutorService clock, SendGate gate, ActorRef region, AtomicInteger worldActors) {
    private static final Duration LOOK_ALONE = Duration.ofMillis(50);

    /** Among others, it leaves time to pass on what waits in the region. */
    private static final Duration LOOK_AMONG_OTHERS = Duration.ofSeconds(1);

    /** Pekko first takes up to a second to flush its connections. */
    private static final Duration CONNECTIONS_END = Duration.ofSeconds(3);

    void register() {
        CoordinatedShutdown.get(system)
                .addTask(
                        CoordinatedShutdown.PhaseServiceRequestsDone(),
                        "finish-sends",
                        () -> gate.close().thenApply(done -> Done.done()));
        repeatFrom(
                CoordinatedShutdown.PhaseClusterShardingShutdownRegion(),
                this::stopRegionIfEmpty,
                () -> Cluster.get(system).state().members().size() > 1 ? LOOK_AMONG_OTHERS : LOOK_ALONE);
        repeatFrom(CoordinatedShutdown.PhaseBeforeActorSystemTerminate(), this::cutConnections, () -> CONNECTIONS_END);
    }

    private void repeatFrom(String phase, Runnable work, Supplier<Duration> interval) {
        CoordinatedShutdown.get(system).addTask(phase, "heddle", () -> {
            long nanos = interval.get().toNanos();
            var unused = clock.scheduleWithFixedDelay(work, nanos, nanos, TimeUnit.NANOSECONDS);
            return CompletableFuture.completedFuture(Done.done());
        });
    }

    /** A region also waits until it has passed on its messages, which have nowhere to go if no node stays. */
    private void stopRegionIfEmpty() {
        if (worldActors.get() == 0) {
            system.stop(region);
        }
    }

    /** Now and then one of Pekko's TLS streams never ends, and the actor system would wait for it for ever. */
    private void cutConnections() {
        system.actorSelection("/system/Materializers/*/*").tell(PoisonPill.getInstance(), ActorRef.noSender());
    }
}
