package dev.heddle.cluster;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.cluster.Message.Kind;
import dev.heddle.cluster.Message.Published;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Request;
import dev.heddle.snapshot.EntityGroups;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plugin that carries out {@link Publish}, {@link SendTo} and {@link MoveTo} inside a world.
 *
 * <p>What goes to another world is a <em>parcel</em>. It waits in a resource, so it is checkpointed and replayed with
 * the despawn that made it. It is offered only once it is committed, and removed only by the receiver's reply, which
 * comes in as a logged event. The receiver's {@link Marks} keep it from arriving twice.
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares the bytes.
final class Outbox implements Plugin {
    /**
     * The resource, with the number of parcels ever made for each world and those that wait. Snapshots hold its name
     * and fields.
     */
    record State(AtomicLong published, Map<String, Long> made, Map<String, NavigableMap<Long, Request>> waiting) {}

    /** The input that brings a group. */
    record Group(String from, byte[] bytes) {}

    /** How many parcels are offered to one world at a time. */
    private static final int WINDOW = 256;

    private static final int WINDOW_BYTES = 4 << 20;
    private static final int MOST_WAITING = 10_000;

    private static final ClassValue<List<String>> TYPE_NAMES = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            return supertypesOf(type).distinct().map(Class::getName).toList();
        }
    };

    private final String id;
    private final Codecs codecs;
    private final Consumer<Published> publications;

    Outbox(String id, Codecs codecs, Consumer<Published> publications) {
        this.id = id;
        this.codecs = codecs;
        this.publications = publications;
    }

    @Override
    public void addTo(App.Builder app) {
        app.addResource(new State(new AtomicLong(), new LinkedHashMap<>(), new LinkedHashMap<>()));
        observe(app, Publish.class, this::publish);
        observe(
                app,
                SendTo.class,
                (world, send) -> post(world, send.worldId(), Kind.EVENT, codecs.encode(send.event())));
        observe(app, MoveTo.class, this::move);
        observe(app, Group.class, (world, group) -> put(world, group.from(), group.bytes(), null));
        observe(app, Reply.class, Outbox::settle);
    }

    private static <E> void observe(App.Builder app, Class<E> type, BiConsumer<World, E> observer) {
        app.addObserver(type, "heddle.cluster." + type.getSimpleName(), system -> {
            World world = system.world();
            return event -> observer.accept(world, event);
        });
    }

    private void publish(World world, Publish publish) {
        byte[] value = codecs.encode(publish.value());
        List<String> types = TYPE_NAMES.get(publish.value().getClass());
        publications.accept(
                new Published(world.resource(State.class).published().incrementAndGet(), types, value));
    }

    private static Stream<Class<?>> supertypesOf(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(Outbox::supertypesOf));
    }

    private void move(World world, MoveTo move) {
        byte[] group = EntityGroups.copy(world, id, move.entities());
        if (group.length > Codecs.MOST_BYTES) {
            throw new IllegalArgumentException("The group takes " + group.length
                    + " bytes and the limit is 1 MiB, so it stays here. Move it in parts.");
        }
        post(world, move.worldId(), Kind.GROUP, group);
        move.entities().forEach(world::despawn);
    }

    private void post(World world, String to, Kind kind, byte[] value) {
        State state = world.resource(State.class);
        NavigableMap<Long, Request> waiting = state.waiting().computeIfAbsent(to, unused -> new TreeMap<>());
        if (waiting.size() >= MOST_WAITING) {
            throw new IllegalStateException(MOST_WAITING + " events and groups are waiting for the world '" + to
                    + "', so this one is not sent. See why that world does not run, or send less.");
        }
        InputId parcel = InputId.ofWorld(id, state.made().merge(to, 1L, Long::sum));
        waiting.put(parcel.number(), new Request(to, parcel, parcel.sender(), parcel.number(), 1, kind, value));
    }

    private static void put(World world, String from, byte[] group, @Nullable String rejection) {
        // The marks have done that job, and the memory of old groups would grow without end.
        EntityGroups.forgetOlderThan(world, Duration.ofHours(1));
        Map<Entity, Entity> entities = EntityGroups.put(world, group, outside -> rejection == null ? null : outside);
        world.trigger(new Arrived(from, entities, rejection == null ? "" : rejection));
    }

    private static void settle(World world, Reply reply) {
        Map<String, NavigableMap<Long, Request>> byWorld =
                world.resource(State.class).waiting();
        NavigableMap<Long, Request> waiting = byWorld.getOrDefault(reply.world(), Collections.emptyNavigableMap());
        Request parcel = waiting.get(reply.id().number());
        if (parcel == null) {
            return;
        }
        if (reply.rejection() != null) {
            LogBridge.LOG.log(
                    System.Logger.Level.WARNING,
                    "World '" + reply.world() + "' has rejected what '"
                            + reply.id().world() + "' sent it. " + reply.rejection());
            if (parcel.kind() == Kind.GROUP) {
                put(world, reply.world(), parcel.value(), reply.rejection());
            }
        }
        waiting.remove(reply.id().number());
        if (waiting.isEmpty()) {
            byWorld.remove(reply.world());
        }
    }

    static long published(World world) {
        return world.resource(State.class).published().get();
    }

    /** The oldest parcels for each world. */
    static List<Request> parcels(World world) {
        List<Request> parcels = new ArrayList<>();
        for (NavigableMap<Long, Request> waiting :
                world.resource(State.class).waiting().values()) {
            Iterator<Request> oldest = waiting.values().iterator();
            for (int count = 0, bytes = 0; oldest.hasNext() && count < WINDOW && bytes < WINDOW_BYTES; count++) {
                Request parcel = oldest.next();
                parcels.add(parcel);
                bytes += parcel.value().length;
            }
        }
        return parcels;
    }
}
