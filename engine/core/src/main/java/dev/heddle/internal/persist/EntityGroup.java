package dev.heddle.internal.persist;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.delay.SavedDelay;
import dev.heddle.internal.relation.Relation;
import dev.heddle.internal.relation.RelationField;
import dev.heddle.internal.schema.ComponentList;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some entities outside any world, with all that belongs to them. Files hold this record by its name and those of its
 * fields.
 *
 * @param members the entities' ids, as bits so that replacing the references to them leaves these alone
 * @param roots the places among them of those that were asked for, and did not just come along
 * @param origin the name of the world, which with the tick tells apart groups that are otherwise alike
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EntityGroup(
        long[] members,
        int[] roots,
        String origin,
        long tick,
        List<ComponentList> components,
        List<SavedDelay> delays,
        List<Action.StartTask> tasks) {
    /**
     * Collects live entities, those that would be despawned with them, and their delays and tasks. It shares their
     * values.
     */
    public static EntityGroup of(WorldState world, String origin, Collection<Entity> roots, Set<Class<?>> leftBehind) {
        Storage storage = world.app.storage();
        for (Entity root : roots) {
            if (!storage.isAlive(Keys.idOf(root))) {
                throw new IllegalArgumentException(root + " is not alive, so it cannot be copied. Ask isAlive first.");
            }
        }
        List<Relation> followed = world.relations.all().stream()
                .filter(relation -> relation.field.onDeadTarget() == OnDeadTarget.DESPAWN
                        && !leftBehind.contains(relation.field.type()))
                .toList();
        List<Entity> members = inOrderOfLinking(withDependents(roots, followed), followed);
        // Children are listed anew as they are spawned.
        Set<Class<?>> omitted = new HashSet<>(leftBehind);
        Optional.ofNullable(world.relations.hierarchy())
                .map(RelationField::listing)
                .ifPresent(listing -> omitted.add(listing.type()));
        Set<Entity> asked = new HashSet<>(roots);
        return new EntityGroup(
                members.stream().mapToLong(Entity::bits).toArray(),
                IntStream.range(0, members.size())
                        .filter(index -> asked.contains(members.get(index)))
                        .toArray(),
                origin,
                storage.now.value,
                members.stream()
                        .map(member -> new ComponentList(storage.componentsOf(member.bits()).stream()
                                .filter(component -> !omitted.contains(Keys.of(component)))
                                .toList()))
                        .toList(),
                members.stream()
                        .flatMap(member -> world.delays.of(member.bits()).stream())
                        .sorted(Comparator.comparingLong(SavedDelay::nanos))
                        .toList(),
                members.stream()
                        .flatMap(member -> world.tasks.of(member.bits()).stream())
                        .toList());
    }

    private static Set<Entity> withDependents(Collection<Entity> roots, List<Relation> followed) {
        Set<Entity> members = new LinkedHashSet<>(roots);
        Deque<Entity> waiting = new ArrayDeque<>(members);
        for (Entity next = waiting.poll(); next != null; next = waiting.poll()) {
            for (Relation relation : followed) {
                relation.forEach(next.bits(), source -> {
                    if (members.add(source)) {
                        waiting.add(source);
                    }
                });
            }
        }
        return members;
    }

    /** Entities are linked as they are spawned. So children must come in their order, however they were found. */
    private static List<Entity> inOrderOfLinking(Set<Entity> members, List<Relation> followed) {
        Set<Entity> children = new LinkedHashSet<>();
        followed.stream()
                .filter(relation -> relation.field.listing() != null)
                .forEach(relation -> members.forEach(member -> relation.forEach(member.bits(), children::add)));
        return Stream.concat(members.stream().filter(member -> !children.contains(member)), children.stream())
                .toList();
    }
}
