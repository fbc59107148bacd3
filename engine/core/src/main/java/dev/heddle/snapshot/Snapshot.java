package dev.heddle.snapshot;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.digest.Hashes;
import dev.heddle.internal.digest.ValueHash;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.world.WorldState;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checksums of a world, for telling whether two runs agree.
 *
 * <p>They cover entity ids, and the type names and field values of components and of all resources but {@link Time}. They
 * never use {@code hashCode}, and count all NaNs as one value. Transient fields are left out, and lambdas and JDK objects
 * that are neither values nor collections, such as threads, count by their type alone. Checksums are the same in every
 * process and on every JDK, but may differ between versions of Heddle.
 *
 * <p>The methods work wherever the app's {@link World} does, outside parallel loops. They throw
 * {@link IllegalStateException} elsewhere, and for a class whose module hides its fields.
 */
public final class Snapshot {
    /**
     * The checksum of one piece of a world.
     *
     * @param entity the owner of a component, or null for a resource
     * @param type the component or resource type, or {@code Entity.class} for the part that says that the entity exists
     * @param checksum the checksum of the value
     */
    public record Part(@Nullable Entity entity, Class<?> type, long checksum) {}

    private Snapshot() {}

    /** The checksum of an app's whole world. It does not depend on the order of iteration. */
    public static long checksum(App app) {
        long[] sum = {0};
        visit(app.world(), part -> {
            long owner = part.entity == null ? 0 : part.entity.bits();
            sum[0] += Hashes.then(Hashes.then(ValueHash.ofType(part.type), owner), part.checksum);
        });
        return sum[0];
    }

    /**
     * What {@link #checksum} is made of, for finding where two worlds differ: the entities in the order of iteration, each
     * followed by its components, and then the resources, both in the order of their types' names.
     */
    public static List<Part> checksumParts(World world) {
        List<Part> parts = new ArrayList<>();
        visit(world, parts::add);
        return Collections.unmodifiableList(parts);
    }

    private static void visit(World world, Consumer<Part> visitor) {
        WorldState.inspect(world, storage -> {
            for (int index = 0; index < storage.tables.count(); index++) {
                visit(storage.tables.get(index), visitor);
            }
            storage.resources.slots().stream()
                    .filter(slot -> slot.key != Time.class)
                    .sorted(Comparator.comparing(slot -> slot.key.getName()))
                    .forEach(slot -> {
                        Object value = slot.value();
                        if (value != null) {
                            visitor.accept(new Part(null, slot.key, ValueHash.of(value)));
                        }
                    });
        });
    }

    private static void visit(Table table, Consumer<Part> visitor) {
        List<ComponentType> types = Arrays.stream(table.types)
                .sorted(Comparator.comparing(type -> type.key.getName()))
                .toList();
        for (int row = 0; row < table.size(); row++) {
            Entity entity = Entity.fromBits(table.idAt(row));
            visitor.accept(new Part(entity, Entity.class, 0));
            for (ComponentType type : types) {
                visitor.accept(new Part(
                        entity, type.key, ValueHash.of(table.store(type.id).get(row))));
            }
        }
    }
}
