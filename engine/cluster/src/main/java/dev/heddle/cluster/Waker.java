package dev.heddle.cluster;

import dev.heddle.cluster.Message.Wake;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.MemberStatus;

/**
 * Starts the worlds that were awake when their node died, or when the whole cluster stopped. Sharding would leave them
 * until a message came. Every node has this actor, and the leader's asks the journal.
 */
final class Waker extends AbstractActorWithTimers {
    private enum Look {
        NOW
    }

    private final Database database;
    private final ActorRef worlds;
    private final Cluster cluster = Cluster.get(getContext().getSystem());

    Waker(Database database, ActorRef worlds) {
        this.database = database;
        this.worlds = worlds;
    }

    @Override
    public void preStart() {
        cluster.subscribe(getSelf(), ClusterEvent.initialStateAsEvents(), ClusterEvent.MemberRemoved.class);
        look();
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder().matchAny(any -> look()).build();
    }

    private void look() {
        try {
            if (cluster.selfAddress().equals(cluster.state().getLeader())
                    && cluster.selfMember().status().equals(MemberStatus.up())) {
                database.awakeWorlds().forEach(world -> worlds.tell(new Wake(world), ActorRef.noSender()));
            }
        } catch (SQLException absent) {
            LogBridge.LOG.log(
                    System.Logger.Level.DEBUG, "No world can be woken while the database is out of reach.", absent);
        }
        getTimers().startSingleTimer(Look.NOW, Look.NOW, Duration.ofSeconds(5));
    }
}
