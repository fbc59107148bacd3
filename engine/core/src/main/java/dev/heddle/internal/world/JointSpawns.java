package dev.heddle.internal.world;

import dev.heddle.internal.relation.Relations;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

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
        if (prefab.size() > 1 && relations.all().stream().allMatch(relation -> relation.field.listing() == null)) {
            throw new IllegalStateException(prefab
                    + " has children, but the app has no hierarchy. Pass the prefab to the builder's addPlugin.");
        }
        return spawn(reserved, prefab.size(), ids -> prefab.expand(arguments, ids))[0];
    }

    /**
     * Spawns all or, if anything throws, none. The caller settles the change.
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
        try {
            storage.guard
                    .whileLocked(() -> components.apply(ids))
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
        return ids;
    }
}
