package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.EntityGroup;
import dev.heddle.internal.persist.GroupLoader;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.format.ValueBytes;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.WorldState;
import dev.heddle.time.Time;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves entities between apps as bytes, and clones them. A <em>group</em> is some entities with all that would be
 * despawned along with them: their descendants, and their sources in each relation whose rule is
 * {@link dev.heddle.OnDeadTarget#DESPAWN}. Their delays come along with the time that they have left, and their tasks
 * start again.
 *
 * <p>Values are saved and migrated by the apps' {@link dev.heddle.SnapshotRules}. Every {@link Entity} in them is
 * replaced, also in collections and the keys of maps, but not an id that is held as a number. The methods work on the
 * threads where the world does, and throw as it does.
 */
public final class EntityGroups {
    private static final int MAX_BYTES = 1 << 28;

    private EntityGroups() {}

    /**
     * Copies a group out, and leaves the world as it is.
     *
     * @param origin a name for this world that no other has. It tells the group from one that is just like it.
     * @param leftBehind component types that stay behind, as the transient ones do. So do the sources of a relation
     *     among them.
     * @throws IllegalArgumentException if an entity is dead, a value cannot be saved, or the group takes over 256 MiB
     */
    public static byte[] copy(World world, String origin, Collection<Entity> entities, Class<?>... leftBehind) {
        WorldState state = WorldState.of(world);
        byte[] bytes =
                ValueBytes.write(freeze(state, Names.require(origin), entities, leftBehind, new Freezer(state.rules)));
        if (bytes.length > MAX_BYTES) {
            throw new IllegalArgumentException("The group takes over 256 MiB. Move it in parts.");
        }
        return bytes;
    }

    private static Object freeze(
            WorldState state, String origin, Collection<Entity> entities, Class<?>[] leftBehind, Freezer freezer) {
        Stream.of(leftBehind).forEach(Keys::requireComponentType);
        try {
            return WorldState.read(
                    state.world,
                    storage -> requireNonNull(freezer.freeze(
                            EntityGroup.of(state, origin, entities, Set.copyOf(List.of(leftBehind))),
                            "a group of entities")));
        } catch (ValueException refused) {
            throw new IllegalArgumentException("The group cannot be copied: " + refused.explain(), refused.getCause());
        }
    }

    /**
     * Spawns a group as one change, unless these bytes have been put into this world before. Observers hear of its
     * components as added. If it is refused, nothing is spawned.
     *
     * @param outside is asked once for each entity outside the group that a value names. It gives the entity of this
     *     world that stands for it, or null. Such a reference is then cleared: it becomes an id that is never alive,
     *     and its relation's rule applies. An entity that {@link #copy} was given is unlinked where the rule would
     *     despawn it.
     * @return the new entities by their ids in the world that they came from, or an empty map the second time
     * @throws IllegalArgumentException if the bytes are not a whole group that this version can read, or if it has a
     *     type that the app does not declare, or a value that needs a migration
     */
    public static Map<Entity, Entity> put(World world, byte[] group, Function<Entity, @Nullable Entity> outside) {
        requireNonNull(outside, "The function is null.");
        WorldState state = WorldState.of(world);
        Object frozen;
        try {
            frozen = ValueBytes.read(requireNonNull(group, "The bytes are null."), MAX_BYTES);
        } catch (Damaged damage) {
            throw new IllegalArgumentException(damage.about("The group"));
        }
        String identity = digestOf(group);
        long now = world.resource(Time.class).virtualElapsed().toNanos();
        return state.arrivals.has(identity)
                ? Map.of()
                : spawn(state, frozen, Map.of(), outside, () -> state.arrivals.add(identity, now));
    }

    private static String digestOf(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 16);
        } catch (NoSuchAlgorithmException impossible) {
            throw new LinkageError("Every JDK has SHA-256", impossible);
        }
    }

    /**
     * Spawns a copy of a group in its own world. References to entities outside the group stay as they are.
     *
     * @return the clones by their originals
     * @throws IllegalArgumentException if an entity is dead, or a value cannot be saved
     */
    public static Map<Entity, Entity> clone(World world, Collection<Entity> entities, Class<?>... leftBehind) {
        WorldState state = WorldState.of(world);
        Freezer freezer = new Freezer(state.rules);
        Object frozen = freeze(state, "", entities, leftBehind, freezer);
        return spawn(state, frozen, freezer.usedTypes(), entity -> entity, () -> {});
    }

    private static Map<Entity, Entity> spawn(
            WorldState state,
            @Nullable Object frozen,
            Map<String, Class<?>> trusted,
            Function<Entity, @Nullable Entity> outside,
            Runnable onSpawned) {
        Map<Entity, Entity> copies = new LinkedHashMap<>();
        Thawer thawer = new AppImages(Engine.of(state.world)).newThawer(trusted);
        try {
            state.access.change(() -> copies.putAll(new GroupLoader(state, thawer, frozen).spawn(outside, onSpawned)));
        } catch (ValueException refused) {
            throw new IllegalArgumentException(
                    "The bytes do not fit the app, so nothing was spawned: " + refused.explain(), refused.getCause());
        }
        thawer.differences()
                .forEach(difference -> state.rules.warnOnce("While putting in a group of entities: " + difference));
        return Collections.unmodifiableMap(copies);
    }

    /**
     * Forgets the groups that were put in at least so much virtual time ago. A world remembers each, in its snapshots
     * too, at about 150 bytes. Forget only those that no sender can still offer again.
     *
     * @throws IllegalArgumentException if the age is negative
     */
    public static void forgetOlderThan(World world, Duration age) {
        if (age.isNegative()) {
            throw new IllegalArgumentException("The age is " + age + "; give 0 or more.");
        }
        WorldState state = WorldState.of(world);
        long cutoff = world.resource(Time.class).virtualElapsed().toNanos() - TimeUnit.NANOSECONDS.convert(age);
        state.access.change(() -> state.arrivals.forgetUpTo(cutoff));
    }
}
