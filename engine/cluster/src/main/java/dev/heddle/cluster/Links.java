package dev.heddle.cluster;

import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Trouble;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;

/** The actor that holds a node's {@link Link} to each world, and gets their replies. */
final class Links extends AbstractActorWithTimers {
    private enum Review {
        NOW
    }

    private final ActorRef worlds;
    private final Map<String, Link> links = new HashMap<>();

    Links(ActorRef worlds) {
        this.worlds = worlds;
    }

    @Override
    public void preStart() {
        getTimers().startTimerWithFixedDelay(Review.NOW, Review.NOW, Duration.ofMillis(200));
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Link.Send.class, send -> linkTo(send.world()).add(send))
                .match(Reply.class, reply -> linkTo(reply.world()).settle(reply))
                .match(Trouble.class, trouble -> linkTo(trouble.world()).note(trouble))
                .match(Review.class, now -> links.values().removeIf(Link::review))
                .build();
    }

    private Link linkTo(String world) {
        return links.computeIfAbsent(world, unused -> new Link(request -> worlds.tell(request, getSelf())));
    }
}
