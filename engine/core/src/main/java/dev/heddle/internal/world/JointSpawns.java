package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.relation.RelationField;
import dev.heddle.internal.relation.Relations;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spawns entities that may point at each other as one change, so that no rule or observer sees only some of them. */
public final class JointSpawns {
    private final Storage storage;
    private final Relations relations;

    JointSpawns(Storage storage, Relations relations) {
        this.storage = storage;
        this.relations = relations;
    }

    /** Returns the root's id, which is the reserved one unless that is {@link IdAllocator#NONE}. */
    long spawnPrefab(long reserved, Template prefab, Object[] arguments) {
        if (prefab.size() > 1 && relations.hierarchy() == null) {
            throw new IllegalStateException(prefab
                    + " has children, but the app has no hierarchy. Pass the prefab to the builder's addPlugin.");
        }
        return spawn(reserved, prefab.size(), ids -> prefab.expand(arguments, ids))[0];
    }

    /**
     * Spawns all or, if anything throws, none. The caller runs the observers.
     *
     * @param reserved the first one's id, or {@link IdAllocator#NONE}. If it is never spawned, the caller releases it.
     * @param components gives those of each entity, once their ids are known
     */
    public long[] spawn(long reserved, int count, Function<long[], List<Object[]>> components) {
        storage.guard.requireUnlocked();
        int given = reserved == IdAllocator.NONE ? 0 : 1;
        storage.ids.requireRoomFor(count - given);
        long[] ids = new long[count];
        Arrays.setAll(ids, index -> index < given ? reserved : storage.ids.reserve());
        List<Object[]> whole = new ArrayList<>(count);
        Map<Long, List<Entity>> children = new LinkedHashMap<>();
        try {
            withChildren(ids, storage.guard.whileLocked(() -> components.apply(ids)), children)
                    .forEach(each -> whole.add(storage.withDefaults(each)));
        } catch (RuntimeException | Error refused) {
            for (int index = count - 1; index >= given; index--) {
                storage.ids.release(ids[index]);
            }
            throw refused;
        }
        for (int index = 0; index < count; index++) {
            storage.spawn(ids[index], whole.get(index), 0, whole.get(index).length);
        }
        settle(children);
        return ids;
    }

    /** The hierarchy's observers would list the children too late, after those of their parent have run. */
    private List<Object[]> withChildren(long[] ids, List<Object[]> components, Map<Long, List<Entity>> children) {
        RelationField parent = relations.hierarchy();
        if (parent == null) {
            return components;
        }
        Arrays.stream(ids).forEach(id -> children.put(id, new ArrayList<>(0)));
        Map<Long, Long> above = new HashMap<>();
        // Backwards, so that of the links of a loop it is the first entity's that stays out, for the hierarchy to
        // refuse.
        for (int index = ids.length - 1; index >= 0; index--) {
            for (Object component : components.get(index)) {
                Entity target = parent.type().isInstance(component) ? parent.targetOf(component) : null;
                List<Entity> siblings = target == null ? null : children.get(target.bits());
                if (target != null && siblings != null && topOf(target.bits(), above) != ids[index]) {
                    siblings.add(Entity.fromBits(ids[index]));
                    above.put(ids[index], target.bits());
                }
            }
        }
        children.values().removeIf(List::isEmpty);
        children.values().forEach(Collections::reverse);
        return IntStream.range(0, ids.length)
                .mapToObj(index -> Stream.concat(
                                Stream.of(components.get(index)),
                                Stream.ofNullable(children.get(ids[index]))
                                        .map(own -> requireNonNull(parent.listing())
                                                .maker()
                                                .apply(Entity.fromBits(ids[index]), own)))
                        .toArray())
                .toList();
    }

    /** The last of an entity's ancestors so far. It halves the way there, or a deep tree would take quadratic time. */
    private static long topOf(long id, Map<Long, Long> above) {
        long top = id;
        for (Long next = above.get(top); next != null; next = above.get(top)) {
            long further = above.getOrDefault(next, next);
            above.put(top, further);
            top = further;
        }
        return top;
    }

    /** A parent that a relation despawns at once takes its children along, which the hierarchy would only unlink. */
    private void settle(Map<Long, List<Entity>> children) {
        List<Long> dead;
        do {
            relations.settle();
            dead = children.keySet().stream()
                    .filter(parent -> !storage.isAlive(parent))
                    .toList();
            dead.forEach(
                    parent -> requireNonNull(children.remove(parent)).forEach(child -> storage.despawn(child.bits())));
        } while (!dead.isEmpty());
    }
}
