package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.Subscriptions;
import dev.heddle.host.internal.binding.BindingPlugin;
import dev.heddle.host.internal.binding.Bound;
import dev.heddle.host.internal.binding.Parting;
import dev.heddle.host.internal.binding.StepOrder;

/**
 * The plugin that follows the contacts among entities with a {@link NodeRef}. It keeps the resource {@link Contacts},
 * and gives out each {@link CollisionStarted} and {@link CollisionEnded} both as a message and as an event.
 *
 * <p>The host's reports are drained in {@link Stage#FIXED_FIRST}, after transforms are read. The pairs of an entity
 * that loses its node end there and then, with or without a step. If the host took the node out of the tree, the starts
 * that it had reported for it come first.
 *
 * <p>It is immutable, and any thread may use it. An app takes one, and a second fails {@code build()}.
 *
 * @param <N> the type of the nodes
 */
public final class Collisions<N> implements Plugin {
    /** The name of the system that drains the host's reports, for ordering other systems of its stage against it. */
    public static final String DRAIN = "heddle.host.collision.drain";

    private final PhysicsHost<N> host;

    private Collisions(PhysicsHost<N> host) {
        this.host = requireNonNull(host, "The host is null.");
    }

    /** The collisions of this host's nodes. */
    public static <N> Collisions<N> of(PhysicsHost<N> host) {
        return new Collisions<>(host);
    }

    @Override
    public void addTo(App.Builder app) {
        Contacts contacts = new Contacts();
        HostContacts<N> hostContacts = new HostContacts<>(host, contacts);
        Tracker<N> tracker = new Tracker<>(hostContacts);
        app.addPlugin(new BindingPlugin(host))
                .addSet(StepOrder.MOVES)
                .addResource(contacts)
                .addResource(new Subscriptions(hostContacts::unwatchAll))
                .snapshotRules(rules -> rules.declareTransient(Subscriptions.class)
                        .addCodec(Contacts.class, Contacts.StandIn.class, Contacts::save, Contacts::load))
                .addSystem(Stage.FIXED_FIRST, DRAIN, tracker::drain)
                .addSystem(Stage.LAST, "heddle.host.collision.close", tracker::unwatchOnExit)
                .addObserver(Bound.class, "heddle.host.collision.watch", tracker::onBound)
                .addObserver(Parting.class, "heddle.host.collision.end", tracker::onParting);
    }
}
