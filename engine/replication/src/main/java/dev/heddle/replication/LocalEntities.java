package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.hierarchy.Parent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client's entities, by the server's ids. An entity lives while it is in view or a component points at it, so
 * references never dangle and need no repair when their target comes into view.
 */
final class LocalEntities {
    private static final class Copy {
        final long id;
        final Map<Class<?>, Held> components = new HashMap<>();

        @Nullable
        Entity local;

        boolean isInView;
        int references;

        Copy(long id) {
            this.id = id;
        }
    }

    /** A component as it arrived, and the entities that it points at. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Held(byte[] bytes, List<Copy> targets) {}

    private final Map<Long, Copy> byId = new LinkedHashMap<>();
    private final Set<Copy> perhapsUnused = new LinkedHashSet<>();
    private final List<Copy> leaving = new ArrayList<>();

    /** Links that wait, since in the order of their arrival they could close a loop. */
    private final Map<Copy, Parent> unlinked = new LinkedHashMap<>();

    @Nullable
    Entity localOf(long id) {
        Copy copy = byId.get(id);
        return copy == null ? null : copy.local;
    }

    boolean has(long id, Class<?> type) {
        Copy copy = byId.get(id);
        return copy != null && copy.components.containsKey(type);
    }

    void clear(World world) {
        List<Copy> all = List.copyOf(byId.values());
        byId.clear();
        unlinked.clear();
        all.stream().map(copy -> copy.local).filter(Objects::nonNull).forEach(world::despawn);
    }

    /** The codecs are by the server's numbers, and null for a type that the client does not know. */
    void apply(World world, Wire.Entry entry, List<@Nullable RecordCodec> codecs) throws BadMessageException {
        Copy copy = byId.computeIfAbsent(entry.id(), Copy::new);
        if (entry.present() == 0) {
            leaving.add(copy);
            unlinked.remove(copy);
            return;
        }
        List<Object> inserted = new ArrayList<>();
        List<Class<?>> removed = new ArrayList<>();
        Iterator<byte[]> values = entry.values().iterator();
        for (int number = 0; number < codecs.size(); number++) {
            RecordCodec codec = codecs.get(number);
            byte[] bytes = (entry.sent() >>> number & 1) == 0 ? null : values.next();
            Held old = codec == null ? null : copy.components.get(codec.type);
            if (codec != null && bytes != null && (old == null || !Arrays.equals(old.bytes, bytes))) {
                List<Copy> targets = new ArrayList<>(0);
                Object value = codec.decode(bytes, id -> refer(world, id, targets));
                if (value instanceof Parent parent && copy.local != null) {
                    unlinked.put(copy, parent);
                } else {
                    inserted.add(value);
                }
                release(copy.components.put(codec.type, new Held(bytes, targets)));
            } else if (codec != null && old != null && (entry.present() >>> number & 1) == 0) {
                removed.add(codec.type);
                if (codec.type == Parent.class) {
                    unlinked.remove(copy);
                }
                release(copy.components.remove(codec.type));
            }
        }
        if (!copy.isInView) {
            copy.isInView = true;
            inserted.add(new Mirrored(copy.id));
        }
        if (copy.local == null) {
            copy.local = world.spawn(inserted.toArray());
            return;
        }
        if (!removed.isEmpty()) {
            world.remove(copy.local, removed.toArray(Class<?>[]::new));
        }
        // The client's own code may have despawned it.
        if (!inserted.isEmpty() && world.isAlive(copy.local)) {
            world.insert(copy.local, inserted.toArray());
        }
    }

    /** A link that would close a loop only ends the old one at first. Under a budget, it may wait for a later tick. */
    void linkParents(World world) {
        for (int pass = 0; pass < 2; pass++) {
            unlinked.entrySet()
                    .removeIf(link -> tryToLink(world, requireNonNull(link.getKey().local), link.getValue()));
        }
    }

    private static boolean tryToLink(World world, Entity child, Parent parent) {
        Parent above = parent;
        for (int left = world.entityCount(); above != null && left > 0; left--) {
            if (above.entity().equals(child)) {
                world.remove(child, Parent.class);
                return false;
            }
            above = world.get(above.entity(), Parent.class);
        }
        if (world.isAlive(child)) {
            world.insert(child, parent);
        }
        return true;
    }

    void trigger(World world, RecordCodec codec, byte[] bytes) throws BadMessageException {
        List<Copy> targets = new ArrayList<>();
        Object event = codec.decode(bytes, id -> refer(world, id, targets));
        release(new Held(bytes, targets));
        world.trigger(event);
    }

    private Entity refer(World world, long id, List<Copy> targets) {
        Copy target = byId.computeIfAbsent(id, Copy::new);
        if (target.local == null) {
            target.local = world.spawn();
        }
        target.references++;
        targets.add(target);
        return target.local;
    }

    private void release(@Nullable Held held) {
        for (Copy target : held == null ? List.<Copy>of() : held.targets) {
            target.references--;
            perhapsUnused.add(target);
        }
    }

    /** All that leave let go of their targets first, since they may point at each other. */
    void endTick(World world) {
        leaving.forEach(copy -> copy.components.values().forEach(this::release));
        for (Copy copy : leaving) {
            if (copy.references > 0 && copy.local != null) {
                world.remove(
                        copy.local,
                        Stream.<Class<?>>concat(
                                        copy.components.keySet().stream().sorted(Comparator.comparing(Class::getName)),
                                        Stream.of(Mirrored.class))
                                .toArray(Class<?>[]::new));
            }
            copy.components.clear();
            copy.isInView = false;
            perhapsUnused.add(copy);
        }
        for (Copy copy : perhapsUnused) {
            if (!copy.isInView && copy.references == 0) {
                byId.remove(copy.id);
                if (copy.local != null) {
                    world.despawn(copy.local);
                }
            }
        }
        leaving.clear();
        perhapsUnused.clear();
        linkParents(world);
    }
}
