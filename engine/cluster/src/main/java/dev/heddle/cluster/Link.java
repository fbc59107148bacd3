package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import dev.heddle.cluster.Message.Kind;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Request;
import dev.heddle.cluster.Message.Trouble;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one node has sent to one world and has had no reply to. It repeats all that is in flight whenever a second
 * passes without a reply. It belongs to {@link Links}.
 */
final class Link {
    @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares the bytes.
    record Outcome(Delivery delivery, byte[] answer) {
        static Outcome of(Delivery.Status status, String reason) {
            return new Outcome(new Delivery(status, reason), new byte[0]);
        }
    }

    /** @param id null unless the user has numbered it */
    @SuppressWarnings("ArrayRecordComponent")
    record Send(
            String world,
            @Nullable InputId id,
            Kind kind,
            byte[] value,
            long deadline,
            CompletableFuture<Outcome> outcome) {}

    private static final int MOST_IN_FLIGHT = 256;
    private static final int MOST_WAITING = 4_096;
    private static final long REPEAT_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A world in trouble says so at each repeat. */
    private static final long TROUBLE_NANOS = 2 * REPEAT_NANOS;

    /** A new link is a new sender, whose marks take room in the world, so a link is kept for a while. */
    private static final long KEEP_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final String name = UUID.randomUUID().toString();
    private final Consumer<Request> wire;
    private final Map<InputId, Send> inFlight = new LinkedHashMap<>();
    private final Map<InputId, Send> unsent = new LinkedHashMap<>();
    private final Map<InputId, Long> positions = new HashMap<>();
    private long transmitted;
    private long inputs;
    private long questions;
    private long progressAt = System.nanoTime();
    private String trouble = "";
    private long troubleAt;

    Link(Consumer<Request> wire) {
        this.wire = wire;
    }

    void add(Send send) {
        InputId given = send.id();
        Send same = given == null ? null : inFlight.getOrDefault(given, unsent.get(given));
        if (same != null) {
            var unused = same.outcome().thenAccept(send.outcome()::complete);
        } else if (!trouble.isEmpty() && System.nanoTime() - troubleAt < TROUBLE_NANOS) {
            send.outcome().complete(Outcome.of(Delivery.Status.UNAVAILABLE, trouble));
        } else if (inFlight.size() + unsent.size() >= MOST_WAITING) {
            send.outcome()
                    .complete(Outcome.of(
                            Delivery.Status.FULL,
                            MOST_WAITING + " inputs from this node are waiting for the world '" + send.world() + "'."));
        } else {
            // Questions leave no mark, so they are numbered apart, and leave no holes among the inputs' marks.
            unsent.put(
                    given != null
                            ? given
                            : send.kind() == Kind.QUESTION
                                    ? new InputId("asker:" + name, ++questions)
                                    : new InputId("node:" + name, ++inputs),
                    send);
            fillWindow();
        }
    }

    private void fillWindow() {
        if (inFlight.isEmpty()) {
            progressAt = System.nanoTime();
        }
        while (inFlight.size() < MOST_IN_FLIGHT && !unsent.isEmpty()) {
            InputId id = unsent.keySet().iterator().next();
            Send send = requireNonNull(unsent.remove(id));
            inFlight.put(id, send);
            positions.put(id, ++transmitted);
            transmit(id, send);
        }
    }

    private void transmit(InputId id, Send send) {
        long oldest = requireNonNull(positions.get(inFlight.keySet().iterator().next()));
        wire.accept(new Request(
                send.world(), id, name, requireNonNull(positions.get(id)), oldest, send.kind(), send.value()));
    }

    void settle(Reply reply) {
        Send send = inFlight.remove(reply.id());
        if (send != null) {
            positions.remove(reply.id());
            trouble = "";
            progressAt = System.nanoTime();
            send.outcome()
                    .complete(
                            reply.rejection() == null
                                    ? new Outcome(new Delivery(Delivery.Status.ACKNOWLEDGED, ""), reply.answer())
                                    : Outcome.of(Delivery.Status.REJECTED, reply.rejection()));
            fillWindow();
        }
    }

    void note(Trouble news) {
        trouble = news.reason();
        troubleAt = System.nanoTime();
    }

    /**
     * Gives up on what is overdue and repeats the rest, if it is time. It says whether the link is no longer needed.
     */
    boolean review() {
        long now = System.nanoTime();
        expire(inFlight, now, Delivery.Status.UNKNOWN);
        positions.keySet().retainAll(inFlight.keySet());
        expire(unsent, now, Delivery.Status.UNAVAILABLE);
        if (!inFlight.isEmpty() && now - progressAt >= REPEAT_NANOS) {
            progressAt = now;

            inFlight.forEach(this::transmit);
        }
        if (!unsent.isEmpty()) {
            fillWindow();
        }
        return inFlight.isEmpty() && now - progressAt > KEEP_NANOS;
    }

    private void expire(Map<InputId, Send> sends, long now, Delivery.Status status) {
        for (Iterator<Send> oldest = sends.values().iterator(); oldest.hasNext(); ) {
            Send send = oldest.next();
            if (now - send.deadline() < 0) {
                return;
            }
            oldest.remove();
            send.outcome()
                    .complete(Outcome.of(
                            status, ("The world '" + send.world() + "' has not answered in time. " + trouble).strip()));
        }
    }
}
