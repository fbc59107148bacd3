package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.persist.SavedResources;
import dev.heddle.internal.schema.hash.RowHashes;
import dev.heddle.internal.schema.hash.ValueHash;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Resources;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Walks a world for its checksum, once. */
final class ChecksumWalk {
    private final AppSnapshotRules rules;
    private final Consumer<ChecksumBlock> visitor;
    private final Map<Class<?>, Boolean> transients = new HashMap<>();
    private final Map<Class<?>, ColumnChecksum> columns = new HashMap<>();
    private final ValueHash values = new ValueHash(this::isTransient);

    private ChecksumWalk(AppSnapshotRules rules, Consumer<ChecksumBlock> visitor) {
        this.rules = rules;
        this.visitor = visitor;
    }

    static void visit(World world, Consumer<ChecksumBlock> visitor) {
        ChecksumWalk walk = new ChecksumWalk(WorldState.of(world).rules, visitor);
        WorldState.inspect(world, storage -> {
            for (int index = 0; index < storage.tables.count(); index++) {
                if (storage.tables.get(index).size() > 0) {
                    walk.visit(storage.tables.get(index));
                }
            }
            walk.visit(storage.resources);
        });
    }

    private boolean isTransient(Class<?> type) {
        return transients.computeIfAbsent(type, rules::isTransient);
    }

    private void visit(Table table) {
        List<ComponentType> counted = Arrays.stream(table.types)
                .filter(type -> !isTransient(type.key))
                .sorted(Comparator.comparing(type -> type.key.getName()))
                .toList();
        for (int from = 0, to; from < table.size(); from = to) {
            to = table.endOfLikeRows(from, Math.min(from + RowHashes.BLOCK, table.size()));
            List<ComponentType> types = new ArrayList<>();
            // Each row begins with the part that says that its entity exists, whose checksum is 0.
            List<Class<?>> keys = new ArrayList<>(List.of(Entity.class));
            for (ComponentType type : counted) {
                if (table.has(type, from)) {
                    types.add(type);
                    keys.add(type.key);
                }
            }
            long[] owners = new long[to - from];
            for (int row = 0; row < owners.length; row++) {
                owners[row] = table.idAt(from + row);
            }
            long[][] checksums = new long[keys.size()][];
            checksums[0] = new long[owners.length];
            for (int index = 0; index < types.size(); index++) {
                ComponentType type = types.get(index);
                checksums[index + 1] = columnOf(type).ofRows(table.store(type.id), from, owners.length);
            }
            visitor.accept(new ChecksumBlock(owners, keys, checksums));
        }
    }

    private ColumnChecksum columnOf(ComponentType type) {
        return columns.computeIfAbsent(type.key, unused -> new ColumnChecksum(type.layout, values, this::isTransient));
    }

    private void visit(Resources resources) {
        resources.slots().stream()
                .filter(slot -> slot.value() != null && !SavedResources.isTransient(slot, rules))
                .sorted(Comparator.comparing(slot -> slot.key.getName()))
                .map(slot -> new ChecksumBlock(new long[] {ChecksumBlock.NO_OWNER}, List.of(slot.key), new long[][] {
                    {values.hash(requireNonNull(slot.value()))}
                }))
                .forEach(visitor);
    }
}
