package dev.heddle.cluster;

import dev.heddle.cluster.Message.Published;
import dev.heddle.cluster.Message.Subscribed;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.ActorRef;

/**
 * A world's publications on their way to its subscribers. It holds each back until it is committed, and then keeps the
 * latest for subscribers that have missed some. It belongs to the world's actor.
 */
final class Feed {
    private record Kept(Published publication, long since) {}

    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final int MOST_KEPT = 4_096;
    private static final int MOST_BYTES = 4 << 20;

    /** A subscriber renews every second, so one that has been silent for this long is gone. */
    private static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final NavigableMap<Long, Kept> publications = new TreeMap<>();
    private final Map<ActorRef, Long> renewedAt = new HashMap<>();
    private long bytes;
    private long committed;

    /** A replay makes the same publications again. */
    void add(Published publication) {
        if (publication.number() > committed
                && publications.putIfAbsent(publication.number(), new Kept(publication, System.nanoTime())) == null) {
            bytes += publication.value().length;
        }
    }

    /** Drops what a frame that has been undone had published. */
    void dropAfter(long number) {
        Map<Long, Kept> undone = publications.tailMap(number, false);
        undone.values().forEach(kept -> bytes -= kept.publication().value().length);
        undone.clear();
    }

    /** What a subscriber may lack, since it needs a while to find a world that has moved. */
    List<Published> recent() {
        long now = System.nanoTime();
        return publications.values().stream()
                .filter(kept -> kept.publication().number() > committed || now - kept.since() < RECENT_NANOS)
                .map(Kept::publication)
                .toList();
    }

    void commitUpTo(long number) {
        Collection<Kept> fresh =
                publications.subMap(committed, false, number, true).values();
        committed = number;
        renewedAt.keySet().forEach(subscriber -> send(fresh, subscriber));
        while ((publications.size() > MOST_KEPT || bytes > MOST_BYTES) && publications.firstKey() <= committed) {
            bytes -= publications.pollFirstEntry().getValue().publication().value().length;
        }
    }

    void subscribe(ActorRef subscriber, long next) {
        renewedAt.put(subscriber, System.nanoTime());
        long oldest = publications.isEmpty() ? committed + 1 : publications.firstKey();
        long first = next == 0 ? committed + 1 : Math.max(next, oldest);
        subscriber.tell(new Subscribed(first), ActorRef.noSender());
        if (first <= committed) {
            send(publications.subMap(first, true, committed, true).values(), subscriber);
        }
    }

    private static void send(Collection<Kept> publications, ActorRef subscriber) {
        publications.forEach(kept -> subscriber.tell(kept.publication(), ActorRef.noSender()));
    }

    /** Also forgets those that are gone. */
    boolean hasSubscribers() {
        renewedAt.values().removeIf(renewed -> System.nanoTime() - renewed > LEASE_NANOS);
        return !renewedAt.isEmpty();
    }
}
