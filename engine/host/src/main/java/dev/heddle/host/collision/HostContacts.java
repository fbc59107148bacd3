package dev.heddle.host.collision;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.host.NodeRef;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.NodeRefs;
import dev.heddle.host.scene.NodeName;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a host says of its nodes into what is new for the entities. All of it runs in the sources of externals, so
 * a replay leaves it untouched.
 *
 * <p>A host reports only changes. After a restore, its reports go on as they are if the app had just the restored
 * contacts and had run no step since. Otherwise the next step asks the host what touches now.
 */
final class HostContacts<N> {
    /** What the host's reports had come to before a restore. */
    private record Former(Contacts contacts, NodeIndex index) {}

    private final PhysicsHost<N> host;
    private final Watchlist<N> watchlist;

    /** The resources that the watchlist agrees with. Just after a restore, they are still the former ones. */
    private Contacts contacts;

    private @Nullable NodeIndex index;
    private long steps;

    /** Set from a restore until the next step. */
    private @Nullable Former former;

    private boolean reportsAreStale;

    HostContacts(PhysicsHost<N> host, Contacts contacts) {
        this.host = host;
        this.contacts = contacts;
        watchlist = new Watchlist<>(host);
    }

    /** Comes before the contacts are changed, which would hide whether a restore changed them. */
    void noteRestore(World world) {
        Contacts current = world.resource(Contacts.class);
        NodeIndex currentIndex = world.resource(NodeIndex.class);
        if (current.isFreshFromSnapshot) {
            current.isFreshFromSnapshot = false;
            boolean sameMoment =
                    world.resource(Time.class).steps() == steps && current.partners.equals(contacts.partners);
            // An app that has run no step has undone none, and has yet to list each of its nodes.
            reportsAreStale |= steps > 0 && !sameMoment;
            former = former != null ? former : new Former(contacts, index != null ? index : currentIndex);
            contacts = current;
        }
        index = currentIndex;
    }

    void watch(World world, NodeRef reference) {
        noteRestore(world);
        watchlist.watch(NodeIndex.cast(reference.node()));
    }

    void unwatch(NodeRef reference) {
        if (!NodeRefs.lacksNode(reference)) {
            watchlist.unwatch(NodeIndex.cast(reference.node()));
        }
    }

    void unwatchAll() {
        watchlist.unwatchIf(node -> true);
    }

    /** Gives out all that is new, in a step. */
    void drain(World world, Consumer<Touch> news) {
        noteRestore(world);
        steps = world.resource(Time.class).steps();
        Former before = former;
        if (before == null) {
            watchlist.drain(passingTo(news, world));
            return;
        }
        NodeIndex nodes = world.resource(NodeIndex.class);
        watchlist.unwatchIf(node -> nodes.entityOf(node) == null);
        BiPredicate<N, N> touchNow = listing();
        if (reportsAreStale) {
            watchlist.startOver(touchNow);
            reportsAreStale = false;
        }
        List<Touch> ends = endsAfterRestore(world, before, touchNow);
        former = null;
        try {
            watchlist.drain(passingTo(news, world));
        } finally {
            // Last, so that a pair of which the host has reported the end keeps its place among the reports.
            ends.forEach(end -> give(end, news));
        }
    }

    /** The restored pairs that the host does not list, and whose end it will not report either. */
    private List<Touch> endsAfterRestore(World world, Former before, BiPredicate<N, N> touchNow) {
        List<Touch> ends = new ArrayList<>();
        contacts.partners.forEach((entity, others) -> others.forEach(other -> {
            N one = nodeOf(world, entity);
            N two = nodeOf(world, other);
            if (entity.compareTo(other) < 0
                    && (one == null || two == null || !(touched(before, one, two) || touchNow.test(one, two)))) {
                ends.add(new Touch(entity, other, /* starts= */ false));
            }
        }));
        return ends;
    }

    private @Nullable N nodeOf(World world, Entity entity) {
        NodeRef reference = world.get(entity, NodeRef.class);
        return reference == null ? null : NodeIndex.cast(reference.node());
    }

    private boolean touched(Former before, N one, N other) {
        Entity first = before.index.entityOf(one);
        Entity second = before.index.entityOf(other);
        return first != null && second != null && before.contacts.areTouching(first, second);
    }

    /** Asks the host once for each node, however many pairs it is in. */
    private BiPredicate<N, N> listing() {
        Map<N, Set<N>> lists = new HashMap<>();
        BiPredicate<N, N> isListed = (node, other) -> host.isAlive(node)
                && lists.computeIfAbsent(node, unused -> new HashSet<>(host.touching(node)))
                        .contains(other);
        return (one, other) -> isListed.test(one, other) || isListed.test(other, one);
    }

    /** Gives out the starts of entities that are about to lose their nodes, for which a step would come too late. */
    void drainStartsOf(List<Entity> leaving, World world, Consumer<Touch> news) {
        noteRestore(world);
        if (!reportsAreStale) {
            Set<Object> nodes = new HashSet<>();
            leaving.forEach(entity -> nodes.add(nodeOf(world, entity)));
            watchlist.takeStartsOf(nodes).forEach(passingTo(news, world));
        }
    }

    private Consumer<Watchlist.Report<N>> passingTo(Consumer<Touch> news, World world) {
        Map<Set<Entity>, Touch> endsPutOff = new HashMap<>();
        return report -> {
            NodeIndex nodes = world.resource(NodeIndex.class);
            Entity first = nodes.entityOf(report.first());
            Entity second = nodes.entityOf(report.second());
            if (first == null || second == null || first.equals(second)) {
                return;
            }
            Touch touch = new Touch(first, second, report.starts());
            if (!touch.starts()
                    && (isDoomed(report.first(), first, world) || isDoomed(report.second(), second, world))) {
                endsPutOff.put(Set.of(first, second), touch);
                return;
            }
            Touch earlierEnd = endsPutOff.isEmpty() ? null : endsPutOff.remove(Set.of(first, second));
            if (earlierEnd != null) {
                give(earlierEnd, news);
            }
            give(touch, news);
        };
    }

    private void give(Touch touch, Consumer<Touch> news) {
        if (touch.starts() != contacts.areTouching(touch.first(), touch.second())) {
            news.accept(touch);
        }
    }

    /** Whether the mirror is about to take the entity. Its pairs end then, unless one starts again first. */
    private boolean isDoomed(N node, Entity entity, World world) {
        return !host.isAlive(node) && world.has(entity, NodeName.class);
    }
}
