package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.persist.SavedResources;
import dev.heddle.internal.schema.hash.ValueHash;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.world.WorldState;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Walks a world for its checksum. */
final class ChecksumWalk {
    private ChecksumWalk() {}

    static void visit(World world, Consumer<Snapshot.Part> visitor) {
        AppSnapshotRules rules = WorldState.of(world).rules;
        Map<Class<?>, Boolean> answers = new HashMap<>();
        Predicate<Class<?>> isTransient = type -> answers.computeIfAbsent(type, rules::isTransient);
        ValueHash hashes = new ValueHash(isTransient);
        WorldState.inspect(world, storage -> {
            for (int index = 0; index < storage.tables.count(); index++) {
                visit(storage.tables.get(index), isTransient, hashes, visitor);
            }
            storage.resources.slots().stream()
                    .filter(slot -> slot.value() != null && !SavedResources.isTransient(slot, rules))
                    .sorted(Comparator.comparing(slot -> slot.key.getName()))
                    .map(slot -> new Snapshot.Part(null, slot.key, hashes.hash(requireNonNull(slot.value()))))
                    .forEach(visitor);
        });
    }

    private static void visit(
            Table table, Predicate<Class<?>> isTransient, ValueHash hashes, Consumer<Snapshot.Part> visitor) {
        List<ComponentType> types = Arrays.stream(table.types)
                .filter(type -> !isTransient.test(type.key))
                .sorted(Comparator.comparing(type -> type.key.getName()))
                .toList();
        for (int row = 0; row < table.size(); row++) {
            Entity entity = Entity.fromBits(table.idAt(row));
            visitor.accept(new Snapshot.Part(entity, Entity.class, 0));
            for (ComponentType type : types) {
                visitor.accept(new Snapshot.Part(
                        entity, type.key, hashes.hash(table.store(type.id).get(row))));
            }
        }
    }
}
