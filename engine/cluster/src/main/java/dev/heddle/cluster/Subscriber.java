package dev.heddle.cluster;

import dev.heddle.cluster.Message.Published;
import dev.heddle.cluster.Message.Subscribe;
import dev.heddle.cluster.Message.Subscribed;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;

/**
 * The actor behind one {@link Subscription}. Each second it tells the world which publication it needs next. That
 * renews the subscription, finds the world after a failover, and fetches whatever was lost on the way.
 */
final class Subscriber<T> extends AbstractActorWithTimers {
    record Listener<T>(Class<T> type, Consumer<? super T> onValue, Runnable onGap) {}

    private enum Renew {
        NOW
    }

    private final String world;
    private final Listener<T> listener;
    private final Codecs codecs;
    private final ActorRef worlds;
    private final CompletableFuture<Subscription> started;
    private volatile boolean isClosed;
    private long next;

    Subscriber(
            String world,
            Listener<T> listener,
            Codecs codecs,
            ActorRef worlds,
            CompletableFuture<Subscription> started) {
        this.world = world;
        this.listener = listener;
        this.codecs = codecs;
        this.worlds = worlds;
        this.started = started;
    }

    @Override
    public void preStart() {
        renew();
        getTimers().startTimerWithFixedDelay(Renew.NOW, Renew.NOW, Duration.ofSeconds(1));
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Renew.class, now -> renew())
                .match(Subscribed.class, this::goOnFrom)
                .match(Published.class, this::deliver)
                .build();
    }

    private void renew() {
        if (started.isCompletedExceptionally()) {
            getContext().stop(getSelf());
        } else {
            worlds.tell(new Subscribe(world, next), getSelf());
        }
    }

    private void goOnFrom(Subscribed subscribed) {
        if (next == 0) {
            ActorRef self = getSelf();
            ActorSystem system = getContext().getSystem();
            started.complete(() -> {
                isClosed = true;
                system.stop(self);
            });
        } else if (subscribed.first() > next) {
            call(listener.onGap());
        }
        next = Math.max(next, subscribed.first());
    }

    private void deliver(Published published) {
        if (published.number() == next) {
            next++;
            if (published.types().contains(listener.type().getName())) {
                call(() -> listener.onValue().accept(decode(published)));
            }
        }
    }

    private T decode(Published published) {
        try {
            return codecs.decode(published.value(), listener.type());
        } catch (IllegalArgumentException undecoded) {
            call(listener.onGap());
            throw undecoded;
        }
    }

    private void call(Runnable code) {
        try {
            if (!isClosed && !started.isCompletedExceptionally()) {
                code.run();
            }
        } catch (RuntimeException | Error thrown) {
            LogBridge.LOG.log(
                    System.Logger.Level.ERROR,
                    "A subscriber of the world '" + world + "' has failed, and gets the next value.",
                    thrown);
        }
    }

    @Override
    public void postStop() {
        started.completeExceptionally(new RejectedExecutionException("The node has stopped."));
    }
}
