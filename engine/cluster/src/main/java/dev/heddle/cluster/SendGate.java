package dev.heddle.cluster;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * Lets sends into a node, as long as they fit its budget of memory, and sees that each gets an outcome. Any thread may
 * use it.
 *
 * <p>A send enters the set before it reads the flag, and {@link #abandon} walks the set after the flag is set. So one
 * of the two completes it.
 */
final class SendGate {
    private static final int BUDGET = 64 << 20;

    /** About what a send takes beside its value. */
    private static final int OVERHEAD = 400;

    private final ActorRef links;
    private final Duration timeout;
    private final Semaphore room = new Semaphore(BUDGET);
    private final Set<CompletableFuture<Link.Outcome>> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean isClosed;

    SendGate(ActorRef links, Duration timeout) {
        this.links = links;
        this.timeout = timeout;
    }

    CompletableFuture<Link.Outcome> send(String world, @Nullable InputId id, Message.Kind kind, byte[] value) {
        CompletableFuture<Link.Outcome> outcome = new CompletableFuture<>();
        waiting.add(outcome);
        @SuppressWarnings("CollectionUndefinedEquality") // Each future stands for itself.
        var unused = outcome.thenRun(() -> waiting.remove(outcome));
        int size = value.length + OVERHEAD;
        if (isClosed) {
            outcome.complete(Link.Outcome.of(Delivery.Status.CLOSED, "The node is stopping, or has stopped."));
        } else if (room.tryAcquire(size)) {
            unused = outcome.thenRun(() -> room.release(size));
            links.tell(
                    new Link.Send(world, id, kind, value, System.nanoTime() + timeout.toNanos(), outcome),
                    ActorRef.noSender());
        } else {
            outcome.complete(Link.Outcome.of(Delivery.Status.FULL, "64 MiB of inputs are waiting on this node."));
        }
        return outcome;
    }

    boolean isClosed() {
        return isClosed;
    }

    /** Refuses new sends. The future completes when those that it has let in have their outcomes. */
    CompletableFuture<Void> close() {
        isClosed = true;
        return CompletableFuture.allOf(waiting.toArray(CompletableFuture<?>[]::new));
    }

    void abandon() {
        isClosed = true;
        waiting.forEach(outcome -> outcome.complete(
                Link.Outcome.of(Delivery.Status.UNKNOWN, "The node stopped before the world had answered.")));
    }
}
