package dev.heddle.host.collision;

import dev.heddle.AppExit;
import dev.heddle.External;
import dev.heddle.MessageReader;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.host.internal.NodeIndex;
import dev.heddle.host.internal.binding.Bound;
import dev.heddle.host.internal.binding.Leaving;
import dev.heddle.host.internal.binding.Parting;
import dev.heddle.host.internal.binding.StepOrder;
import dev.heddle.host.internal.binding.Unbound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The systems and observers that keep one app's {@link Contacts}, from what the host says or a log has. */
final class Tracker<N> {
    private final HostContacts<N> host;
    private final Announcer announcer = new Announcer();

    Tracker(HostContacts<N> host) {
        this.host = host;
    }

    Runnable drain(SystemSetup system) {
        World world = system.after(StepOrder.MOVES).world();
        Handles handles = new Handles(system);
        Consumer<Consumer<Touch>> source = news -> host.drain(world, news);
        Consumer<Touch> take = touch -> handles.take(touch, /* inStep= */ true);
        return () -> {
            if (handles.resource.get().beginStep()) {
                handles.resource.markChanged();
            }
            handles.external.poll(source, take);
        };
    }

    Consumer<Bound> onBound(SystemSetup system) {
        World world = system.world();
        External<Touch> external = system.external(Touch.class);
        return bound -> tell(external, () -> host.watch(world, bound.reference()));
    }

    Consumer<Parting> onParting(SystemSetup system) {
        World world = system.world();
        Handles handles = new Handles(system);
        return parting -> {
            if (parting instanceof Leaving leaving) {
                handles.external.poll(
                        news -> host.drainStartsOf(leaving.entities(), world, news),
                        touch -> handles.take(touch, /* inStep= */ false));
            } else if (parting instanceof Unbound unbound) {
                tell(handles.external, () -> host.noteRestore(world));
                endPairs(unbound, handles);
            }
        };
    }

    private void endPairs(Unbound unbound, Handles handles) {
        Contacts contacts = handles.resource.get();
        List<CollisionEnded> ends = contacts.touching(unbound.entity()).stream()
                .map(other -> new CollisionEnded(unbound.entity(), other))
                .toList();
        ends.forEach(end -> contacts.part(end.first(), end.second()));
        if (!ends.isEmpty()) {
            handles.resource.markChanged();
        }
        try {
            tell(handles.external, () -> host.unwatch(unbound.reference()));
        } finally {
            handles.announce.accept(ends);
        }
    }

    Runnable unwatchOnExit(SystemSetup system) {
        NodeIndex.declareHostAccess(system);
        External<Touch> external = system.external(Touch.class);
        MessageReader<AppExit> exits = system.readMessages(AppExit.class);
        Consumer<AppExit> unwatchAll = exit -> tell(external, host::unwatchAll);
        return () -> exits.forEach(unwatchAll);
    }

    /** Runs code that only tells the host something. A replay leaves it out, and throws if it threw. */
    private static void tell(External<Touch> external, Runnable code) {
        external.poll(news -> code.run(), touch -> {});
    }

    /** What one system or observer needs to change the contacts. */
    private final class Handles {
        final WriteResource<Contacts> resource;
        final External<Touch> external;
        final Consumer<List<?>> announce;

        Handles(SystemSetup system) {
            resource = system.writeResource(Contacts.class);
            external = system.external(Touch.class);
            announce = announcer.in(system);
        }

        void take(Touch touch, boolean inStep) {
            Contacts contacts = resource.get();
            if (touch.starts() && contacts.join(touch.first(), touch.second())) {
                publish(
                        new CollisionStarted(touch.first(), touch.second()),
                        inStep ? contacts.started : contacts.startedEarly);
            } else if (!touch.starts() && contacts.part(touch.first(), touch.second())) {
                // Like the other ends of a node that leaves, one outside a step is in no list.
                publish(new CollisionEnded(touch.first(), touch.second()), inStep ? contacts.ended : new ArrayList<>());
            }
        }

        private <T> void publish(T news, List<T> list) {
            list.add(news);
            resource.markChanged();
            announce.accept(List.of(news));
        }
    }
}
