package dev.heddle.inspect;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.types.EntityList;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a world holds, without knowing its types beforehand. Each list is an unmodifiable copy, but a mutable
 * value in it is the world's own object. The methods that take a world work on the threads where it does, and throw
 * {@link IllegalStateException} elsewhere and in parallel loops.
 */
public final class Inspect {
    /**
     * A component type. Any thread may hold one. It may gain components, so do not match it with a record pattern.
     *
     * @param type its class
     * @param fields the names and types of its fields, in the order of their declaration
     * @param count how many entities have it, disabled ones included
     */
    public record TypeInfo(Class<?> type, Map<String, Type> fields, int count) {}

    /**
     * The entities that have one set of component types. Any thread may hold one. It may gain components, so do not
     * match it with a record pattern.
     *
     * @param types those types, which leave out the sparse ones
     * @param count the number of its entities
     */
    public record TableInfo(List<Class<?>> types, int count) {}

    private static final Comparator<Class<?>> BY_NAME = Comparator.comparing(Class::getName);

    private Inspect() {}

    /** All entities in the order of iteration, disabled ones included. */
    public static List<Entity> entities(World world) {
        return WorldState.read(
                world,
                storage -> new EntityList(tablesOf(storage)
                        .flatMapToLong(table -> Arrays.stream(table.copyOfIds()))
                        .toArray()));
    }

    /**
     * The entity in a row of a table, by the table's place in {@link #tables}, or null if there is no such row. It lets
     * a tool go through a large world a little at a time.
     */
    public static @Nullable Entity entityAt(World world, int table, int row) {
        return WorldState.read(
                        world,
                        storage -> table >= 0
                                        && table < storage.tables.count()
                                        && row >= 0
                                        && row < storage.tables.get(table).size()
                                ? Optional.of(Entity.fromBits(
                                        storage.tables.get(table).idAt(row)))
                                : Optional.<Entity>empty())
                .orElse(null);
    }

    /** An entity's components in the order of their types' names, or none if it is dead. */
    public static List<Object> componentsOf(World world, Entity entity) {
        return WorldState.read(world, storage -> storage.componentsOf(Keys.idOf(entity)));
    }

    /** The component types that entities or queries have used, in the order of their names. */
    public static List<TypeInfo> types(World world) {
        return WorldState.read(world, storage -> {
            Map<Class<?>, Integer> counts = new HashMap<>();
            tablesOf(storage)
                    .forEach(table -> Stream.of(table.types)
                            .forEach(type -> counts.merge(
                                    type.key,
                                    type.sparse ? table.sparse[type.id].count() : table.size(),
                                    Integer::sum)));
            return storage.types.keys().stream()
                    .sorted(BY_NAME)
                    .map(type -> new TypeInfo(type, fieldsOf(type), counts.getOrDefault(type, 0)))
                    .toList();
        });
    }

    private static Map<String, Type> fieldsOf(Class<?> type) {
        Map<String, Type> fields = new LinkedHashMap<>();
        if (type.getSuperclass() != null && !type.isEnum()) {
            fields.putAll(fieldsOf(type.getSuperclass()));
            (type.isRecord() ? RecordType.of(type).fields().stream() : Stream.of(type.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                    .forEach(field -> fields.put(field.getName(), field.getGenericType()));
        }
        return Collections.unmodifiableMap(fields);
    }

    /** The tables in the order of iteration, empty ones included. */
    public static List<TableInfo> tables(World world) {
        return WorldState.read(
                world,
                storage -> tablesOf(storage)
                        .map(table -> new TableInfo(
                                Stream.of(table.types)
                                        .filter(type -> !type.sparse)
                                        .<Class<?>>map(type -> type.key)
                                        .sorted(BY_NAME)
                                        .toList(),
                                table.size()))
                        .toList());
    }

    private static Stream<Table> tablesOf(Storage storage) {
        return IntStream.range(0, storage.tables.count()).mapToObj(storage.tables::get);
    }

    /** The resources by their types, in the order of those types' names. */
    public static Map<Class<?>, Object> resources(World world) {
        return WorldState.read(world, storage -> {
            Map<Class<?>, Object> resources = new LinkedHashMap<>();
            storage.resources.slots().stream()
                    .sorted(Comparator.comparing(slot -> slot.key, BY_NAME))
                    .forEach(slot -> resources.computeIfAbsent(slot.key, unused -> slot.value()));
            return Collections.unmodifiableMap(resources);
        });
    }

    /**
     * Makes the app run one system at a time, from its next stage on, and call a listener with the name of each that
     * has run. The frame goes on when the listener returns, so one that waits for a key steps through it. Results are
     * as ever. Any thread may call this.
     *
     * <p>The listener runs on the driving thread. It sees the system's writes, and its commands once the stage has
     * ended. It may only read the world; a change, and whatever it throws, is a {@link dev.heddle.SystemFailure}.
     *
     * @param listener replaces any earlier one, and null lets systems run side by side again
     */
    public static void afterEachSystem(App app, @Nullable BiConsumer<String, World> listener) {
        WorldState.of(app.world()).afterEachSystem = listener;
    }

    /**
     * Runs a task once, on the driving thread, when the next frame has ended, whoever drives the app. The world and
     * snapshots work there. An exception from the task is logged. Any thread may call this.
     */
    public static void afterFrame(App app, Consumer<World> task) {
        Engine.of(app.world()).betweenFrames.runAfterFrame(requireNonNull(task, "The task is null."));
    }

    /**
     * Runs code while the app's clock stands still, so that a debugger's wait does not lengthen the next frame's delta.
     * It works wherever the world can be read.
     */
    public static void stopClockDuring(World world, Runnable code) {
        // Reading refuses a thread that does not have the world.
        WorldState.inspect(world, storage -> {});
        Engine.of(world).clocks.stopDuring(code);
    }

    /** What has stopped the app, once its driving call has ended, and until it is restored. Any thread may ask. */
    public static Optional<SystemFailure> failureOf(App app) {
        return Optional.ofNullable(Engine.of(app.world()).failure());
    }

    /**
     * Runs a short read on the calling thread if the app has failed, and says whether it has. A restore waits for it.
     * Any thread may call this.
     */
    public static boolean readIfFailed(App app, Consumer<World> read) {
        return Engine.of(app.world()).betweenFrames.readIfFailed(read);
    }

    /**
     * Whether the app has been told to close, which it cannot do while a debugger holds its driver. Any thread may ask.
     */
    public static boolean isClosing(App app) {
        return Engine.of(app.world()).isClosing();
    }
}
