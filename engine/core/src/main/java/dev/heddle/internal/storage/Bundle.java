package dev.heddle.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of component types as a caller gave them, with what was worked out about it: the table that it spawns into,
 * and where inserting or removing it leads.
 *
 * <p>Bundles form a trie, one type to a level. A list is validated only as its node is created, so a repeated call
 * costs a comparison per component.
 */
final class Bundle {
    final ComponentType[] types;
    final List<Requirement> requirements;
    final ComponentType[] sparse;
    final boolean tracked;
    final boolean observed;
    private final boolean requiresOthers;
    private final ComponentTypes registry;
    private final Tables tables;
    private final Runnable onNewBundle;
    private final IdentityHashMap<Class<?>, Bundle> longer = new IdentityHashMap<>(2);
    private @Nullable Class<?> latestClass;
    private Bundle latestLonger = this;

    // Each is null until it is first needed.
    @Nullable
    Transition spawning;

    @Nullable
    Transitions insertions;

    @Nullable
    Transitions removals;

    Bundle(ComponentTypes registry, Tables tables, Runnable onNewBundle, ComponentType... types) {
        this.onNewBundle = onNewBundle;
        this.registry = registry;
        this.tables = tables;
        this.types = types;
        requirements = Requirement.of(Arrays.asList(types));
        requiresOthers = !requirements.isEmpty();
        sparse = Arrays.stream(types).filter(type -> type.sparse).toArray(ComponentType[]::new);
        observed = Arrays.stream(types).anyMatch(ComponentType::isObserved);
        tracked = Arrays.stream(types).anyMatch(ComponentType::isTracked);
    }

    /** This bundle followed by the types of some components. */
    Bundle plusComponents(Object[] components, int from, int count) {
        Bundle bundle = this;
        for (int index = from; index < from + count; index++) {
            Object component = components[index];
            if (component == null) {
                throw Keys.nullComponent(index - from, count);
            }
            bundle = component.getClass() == bundle.latestClass ? bundle.latestLonger : bundle.plus(Keys.of(component));
        }
        return bundle;
    }

    /** This bundle followed by some types, each of them a {@code Class}. */
    Bundle plusTypes(Object[] keys, int from, int count) {
        Bundle bundle = this;
        for (int index = from; index < from + count; index++) {
            bundle = bundle.plus((Class<?>) requireNonNull(keys[index], "A component type is null."));
        }
        return bundle;
    }

    /** This bundle followed by some components or types, if that is known. Many threads may ask at once. */
    @Nullable
    Bundle find(Object[] values, int from, int count, boolean areTypes) {
        Bundle bundle = this;
        for (int index = from; bundle != null && index < from + count; index++) {
            Object value = values[index];
            Class<?> key = areTypes
                    ? (Class<?>) value
                    : value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
            bundle = key == bundle.latestClass ? bundle.latestLonger : bundle.longer.get(key);
        }
        return bundle;
    }

    private Bundle plus(Class<?> key) {
        if (key != latestClass) {
            Bundle known = longer.get(key);
            latestLonger = known != null ? known : extend(key);
            latestClass = key;
        }
        return latestLonger;
    }

    private Bundle extend(Class<?> key) {
        ComponentType type = registry.register(key);
        if (Arrays.asList(types).contains(type)) {
            throw Keys.givenTwice(key);
        }
        ComponentType[] extended = Arrays.copyOf(types, types.length + 1);
        extended[types.length] = type;
        Bundle bundle = new Bundle(registry, tables, onNewBundle, extended);
        longer.put(key, bundle);
        onNewBundle.run();
        return bundle;
    }

    /** Whether the entity in a row, or a new one, would still lack something that these types require. */
    boolean lacksRequirements(@Nullable Table table, int row) {
        for (int index = 0; requiresOthers && index < requirements.size(); index++) {
            if (table == null || !table.has(requirements.get(index).type(), row)) {
                return true;
            }
        }
        return false;
    }

    /** Whether that could be so for any row of a table. */
    boolean mayLackRequirements(Table table) {
        for (int index = 0; requiresOthers && index < requirements.size(); index++) {
            ComponentType type = requirements.get(index).type();
            if (type.sparse || !table.has(type.id)) {
                return true;
            }
        }
        return false;
    }

    /** These types' components, followed by a default for each that the entity would lack. */
    Object[] withDefaults(Object[] components, int from, @Nullable Table table, int row) {
        List<Object> whole = new ArrayList<>(Arrays.asList(components).subList(from, from + types.length));
        for (Requirement requirement : requirements) {
            if (table == null || !table.has(requirement.type(), row)) {
                whole.add(requirement.newValue());
            }
        }
        return whole.toArray();
    }

    /** The way in from nowhere. */
    Transition spawning() {
        return spawning != null ? spawning : findSpawning();
    }

    private Transition findSpawning() {
        spawning = new Transition(Table.NONE, tables.with(signature()), List.of(types), List.of());
        return spawning;
    }

    Transition insertInto(Table source) {
        if (insertions == null) {
            insertions = new Transitions(tables, List.of(types), List.of());
        }
        return insertions.from(source);
    }

    Transition removeFrom(Table source) {
        if (removals == null) {
            removals = new Transitions(tables, List.of(), List.of(types));
        }
        return removals.from(source);
    }

    private BitSet signature() {
        BitSet signature = new BitSet();
        for (ComponentType type : types) {
            signature.set(type.id, !type.sparse);
        }
        return signature;
    }
}
