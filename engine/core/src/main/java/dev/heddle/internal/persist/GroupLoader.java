package dev.heddle.internal.persist;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.EntityReplacer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.world.WorldState;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spawns a frozen {@link EntityGroup} in a world, for a caller with direct access. It throws {@link ValueException}
 * before it spawns anything.
 */
public final class GroupLoader {
    private final WorldState world;
    private final Thawer thawer;
    private final Frozen frozen;
    private final long[] members;

    public GroupLoader(WorldState world, Thawer thawer, @Nullable Object value) {
        if (!(value instanceof Frozen group) || !group.form.equals(Form.ofRecord(EntityGroup.class))) {
            throw new ValueException("they hold another value than a group of entities");
        }
        this.world = world;
        this.thawer = thawer;
        frozen = group;
        members = (long[]) thawer.thawPresent(group.parts[0], long[].class);
    }

    /**
     * Returns the copy of each entity by its id in the group, for those that are still alive once observers have run.
     *
     * @param outside gives the entity that stands for one outside the group, or null if there is none
     * @param onSpawned runs once nothing can be refused any more, and before any observer
     */
    public Map<Entity, Entity> spawn(Function<Entity, @Nullable Entity> outside, Runnable onSpawned) {
        Map<Long, Long> ids = mapOutside(outside);
        EntityGroup[] group = new EntityGroup[1];
        long[] copies = world.jointSpawns.spawn(IdAllocator.NONE, members.length, reserved -> {
            IntStream.range(0, members.length).forEach(index -> ids.put(members[index], reserved[index]));
            group[0] = (EntityGroup) thawer.thawPresent(
                    new EntityReplacer(world.rules, id -> requireNonNull(ids.get(id))).apply(frozen),
                    EntityGroup.class);
            return ValueException.blaming(() -> "reading the group", () -> componentsOf(group[0], reserved));
        });
        onSpawned.run();
        group[0].delays().forEach(world.delays::set);

        group[0].tasks().forEach(world.tasks::resume);
        world.applier.afterDirectChange();
        Map<Entity, Entity> result = new LinkedHashMap<>();
        for (int index = 0; index < copies.length; index++) {
            if (world.app.storage().isAlive(copies[index])) {
                result.put(Entity.fromBits(members[index]), Entity.fromBits(copies[index]));
            }
        }
        return result;
    }

    private Map<Long, Long> mapOutside(Function<Entity, @Nullable Entity> outside) {
        Set<Long> named = new LinkedHashSet<>();
        var unused = new EntityReplacer(world.rules, id -> {
                    named.add(id);
                    return id;
                })
                .apply(frozen);
        Arrays.stream(members).forEach(named::remove);
        Map<Long, Long> ids = new HashMap<>();
        for (long id : named) {
            Entity standIn = outside.apply(Entity.fromBits(id));
            ids.put(id, standIn != null ? standIn.bits() : world.arrivals.newClearedId());
        }
        return ids;
    }

    private List<Object[]> componentsOf(EntityGroup group, long[] copies) {
        if (group.components().size() != copies.length) {
            throw new ValueException("its entities and their components differ in number");
        }
        Set<Long> inGroup = Arrays.stream(copies).boxed().collect(Collectors.toSet());
        List<Object[]> all = group.components().stream()
                .map(list -> list.components().toArray())
                .collect(Collectors.toList());
        for (int root : group.roots()) {
            all.set(
                    root,
                    Stream.of(all.get(root))
                            .filter(component -> !isFatal(component, inGroup))
                            .toArray());
        }
        return all;
    }

    /** Whether it would despawn its entity on arrival, which a root must survive. */
    private boolean isFatal(Object component, Set<Long> inGroup) {
        return world.relations.all().stream()
                .map(relation -> relation.field)
                .filter(field -> field.type() == component.getClass() && field.onDeadTarget() == OnDeadTarget.DESPAWN)
                .map(field -> field.targetOf(component))
                .anyMatch(target -> target != null
                        && !inGroup.contains(target.bits())
                        && !world.app.storage().isAlive(target.bits()));
    }
}
