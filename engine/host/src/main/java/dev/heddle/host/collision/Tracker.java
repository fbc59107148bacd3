package dev.heddle.host.collision;

import dev.heddle.AppExit;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.Bound;
import dev.heddle.host.internal.binding.StepOrder;
import dev.heddle.host.internal.binding.Unbound;
import dev.heddle.host.scene.NodeName;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The systems and observers that keep one app's {@link Contacts}. */
final class Tracker<N> {
    private final PhysicsHost<N> host;
    private final Watchlist<N> watchlist;
    private final Announcer announcer = new Announcer();

    /** The resource that the watchlist agrees with. Any other means a restore. */
    private Contacts known;

    Tracker(PhysicsHost<N> host, Contacts contacts) {
        this.host = host;
        watchlist = new Watchlist<>(host);
        known = contacts;
    }

    Runnable drain(SystemSetup system) {
        World world = system.after(StepOrder.NODES_HAVE_MOVED).world();
        WriteResource<Contacts> resource = system.writeResource(Contacts.class);
        Consumer<List<?>> announce = announcer.in(system);
        Consumer<Watchlist.Report<N>> apply = report -> {
            Object news = newsOf(report, world);
            if (news != null) {
                resource.markChanged();
                announce.accept(List.of(news));
            }
        };
        return () -> {
            Contacts contacts = follow(resource);
            if (!contacts.started.isEmpty() || !contacts.ended.isEmpty()) {
                contacts.started.clear();
                contacts.ended.clear();
                resource.markChanged();
            }
            watchlist.drain(apply);
        };
    }

    private @Nullable Object newsOf(Watchlist.Report<N> report, World world) {
        Entity first = entityFor(report.first(), report, world);
        Entity second = entityFor(report.second(), report, world);
        if (first == null || second == null || first.equals(second)) {
            return null;
        }
        if (report.starts() && known.join(first, second)) {
            CollisionStarted start = new CollisionStarted(first, second);
            known.started.add(start);
            return start;
        }
        if (!report.starts() && known.part(first, second)) {
            CollisionEnded end = new CollisionEnded(first, second);
            known.ended.add(end);
            return end;
        }
        return null;
    }

    /** A dead node starts nothing. Its pairs end when the mirror takes its entity, or else as the host reports. */
    private @Nullable Entity entityFor(N node, Watchlist.Report<N> report, World world) {
        Entity entity = world.resource(NodeIndex.class).entityOf(node);
        boolean counts =
                entity != null && (host.isAlive(node) || (!report.starts() && !world.has(entity, NodeName.class)));
        return counts ? entity : null;
    }

    Consumer<Bound> onBound(SystemSetup system) {
        WriteResource<Contacts> resource = system.writeResource(Contacts.class);
        return bound -> {
            try {
                follow(resource);
            } finally {
                watchlist.watch(NodeIndex.cast(bound.node()));
            }
        };
    }

    Consumer<Unbound> onUnbound(SystemSetup system) {
        WriteResource<Contacts> resource = system.writeResource(Contacts.class);
        Consumer<List<?>> announce = announcer.in(system);
        return unbound -> {
            Contacts contacts = follow(resource);
            List<CollisionEnded> ends = contacts.touching(unbound.entity()).stream()
                    .map(other -> new CollisionEnded(unbound.entity(), other))
                    .toList();
            ends.forEach(end -> contacts.part(end.first(), end.second()));
            if (!ends.isEmpty()) {
                resource.markChanged();
            }
            try {
                watchlist.unwatch(NodeIndex.cast(unbound.node()));
            } finally {
                announce.accept(ends);
            }
        };
    }

    Runnable unwatchOnExit(SystemSetup system) {
        NodeIndex.declareHostAccess(system);
        MessageReader<AppExit> exits = system.readMessages(AppExit.class);
        Consumer<AppExit> unwatchAll = exit -> unwatchAll();
        return () -> exits.forEach(unwatchAll);
    }

    void unwatchAll() {
        watchlist.unwatchAll();
    }

    private Contacts follow(WriteResource<Contacts> resource) {
        if (resource.get() != known) {
            known = resource.get();
            watchlist.unwatchAll();
        }
        return known;
    }
}
