package dev.heddle.prefab;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.internal.schema.Immutability;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.ComponentCheck;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.types.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Prefab}. Checksums leave out its transient fields, and so go by its name as
 * snapshots do.
 */
final class PrefabTemplate extends Template implements Prefab {
    /** Stands for a component that each instance gets anew. */
    private record Maker(Class<?> type, Function<Parts, ?> function, boolean needsIds) {
        Object make(Parts parts) {
            Object value = function.apply(parts);
            if (value == null || Keys.of(value) != type) {
                throw new IllegalStateException("A prefab's function for " + Keys.nameOf(type) + " gave "
                        + (value == null ? "null" : "a " + Keys.nameOf(Keys.of(value)))
                        + ". Return exactly that class.");
            }
            return value;
        }
    }

    private static final Parts NO_PARTS = path -> {
        throw new AssertionError("Only a link asks for parts");
    };

    private final String name;
    final transient Map<String, PrefabTemplate> children;
    private final transient Class<?>[] types;

    /** For each type, its value or its {@link Maker}. */
    private final transient Object[] values;

    private final transient boolean hasMakers;
    private final transient boolean needsIds;
    private final transient int size;

    private PrefabTemplate(String name, Map<Class<?>, Object> components, Map<String, PrefabTemplate> children) {
        this.name = name;
        this.children = children;
        types = components.keySet().toArray(Class<?>[]::new);
        values = components.values().toArray();
        hasMakers = Stream.of(values).anyMatch(Maker.class::isInstance);
        needsIds = !children.isEmpty()
                || Stream.of(values).anyMatch(value -> value instanceof Maker maker && maker.needsIds);
        size = children.values().stream().mapToInt(PrefabTemplate::size).reduce(1, Math::addExact);
    }

    static Prefab empty(String name) {
        return new PrefabTemplate(Names.require(name), Map.of(), Map.of());
    }

    private Map<Class<?>, Object> components() {
        Map<Class<?>, Object> components = new LinkedHashMap<>();
        IntStream.range(0, types.length).forEach(index -> components.put(types[index], values[index]));
        return components;
    }

    private Prefab edited(String newName, Consumer<Map<Class<?>, Object>> edit) {
        Map<Class<?>, Object> components = components();
        edit.accept(components);
        return new PrefabTemplate(newName, components, children);
    }

    private @Nullable InstanceOf instanceOf() {
        return components().get(InstanceOf.class) instanceof InstanceOf shared ? shared : null;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Prefab extendAs(String newName) {
        InstanceOf shared = instanceOf();
        return edited(Names.require(newName), components -> {
            if (shared != null) {
                components.put(InstanceOf.class, new InstanceOf(newName, shared.data));
            }
        });
    }

    @Override
    public Prefab with(Object... added) {
        new ComponentCheck().requireComponents(added);
        return edited(
                name,
                components -> Stream.of(added)
                        .forEach(component -> components.put(
                                Keys.of(component),
                                requireImmutable(
                                        component,
                                        "Give each instance its own, with withNew(" + Keys.nameOf(Keys.of(component))
                                                + ".class, ...)."))));
    }

    private Object requireImmutable(Object value, String fix) {
        Class<?> mutable = Immutability.firstMutablePart(value, part -> part instanceof Prefab);
        if (mutable != null) {
            throw new IllegalArgumentException("All instances of " + this + " would share one "
                    + Keys.nameOf(Keys.of(value)) + ", in which a " + mutable.getTypeName() + " could change. " + fix);
        }
        return value;
    }

    @Override
    public <T> Prefab withNew(Class<T> type, Supplier<? extends T> maker) {
        requireNonNull(maker, "The function is null.");
        return withMaker(new Maker(type, parts -> maker.get(), false));
    }

    @Override
    public <T> Prefab withLink(Class<T> type, Function<Parts, ? extends T> maker) {
        return withMaker(new Maker(type, requireNonNull(maker, "The function is null."), true));
    }

    private Prefab withMaker(Maker maker) {
        Keys.requireComponentType(maker.type);
        return edited(name, components -> components.put(maker.type, maker));
    }

    @Override
    public Prefab without(Class<?>... removed) {
        new ComponentCheck().requireTypes(removed);
        return edited(name, components -> Stream.of(removed).forEach(components::remove));
    }

    @Override
    public Prefab withChild(String part, Prefab child) {
        if (Names.require(part).contains("/") || part.equals(".") || part.equals("..")) {
            throw new IllegalArgumentException(
                    "A part cannot be named " + Words.quote(part) + ", which would read as a path. Use a plain name.");
        }
        Map<String, PrefabTemplate> all = new LinkedHashMap<>(children);
        all.put(part, (PrefabTemplate) requireNonNull(child, "The child is null."));
        return new PrefabTemplate(name, components(), all);
    }

    @Override
    public Prefab sharing(Object... added) {
        InstanceOf earlier = instanceOf();
        Map<Class<?>, Object> data = new HashMap<>(earlier == null ? Map.of() : earlier.data);
        for (Object value : added) {
            data.put(
                    Keys.of(requireNonNull(value, "A shared value is null.")),
                    requireImmutable(value, "Use records, and copy collections with List.copyOf or its like."));
        }
        return edited(name, components -> components.put(InstanceOf.class, new InstanceOf(name, data)));
    }

    @Override
    public void addTo(App.Builder app) {
        if (!children.isEmpty()) {
            app.addPlugin(Hierarchy.plugin());
        }
        app.snapshotRules(given -> {
            AppSnapshotRules rules = (AppSnapshotRules) given;
            rules.addPrefabPart(Prefab.class, this, Prefab::name);
            declareTo(rules);
        });
    }

    private void declareTo(AppSnapshotRules rules) {
        rules.declare(types);
        InstanceOf shared = instanceOf();
        if (shared != null) {
            rules.addPrefabPart(InstanceOf.class, shared, InstanceOf::prefab);
        }
        children.values().forEach(child -> child.declareTo(rules));
    }

    @Override
    public boolean needsIds() {
        return needsIds;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Object[] expand(Object[] arguments) {
        return componentsWith(arguments, NO_PARTS);
    }

    @Override
    public List<Object[]> expand(Object[] arguments, long[] ids) {
        List<Part> parts = new ArrayList<>(size);
        var unused = new Part(this, null, ids, parts);
        return parts.stream()
                .map(part -> part.prefab.componentsWith(
                        part.parent == null ? arguments : new Object[] {part.prefab, new Parent(part.parent.id)}, part))
                .toList();
    }

    /** The caller must not change the result, which may be this prefab's own array. */
    private Object[] componentsWith(Object[] arguments, Parts parts) {
        if (arguments.length == 1 && !hasMakers) {
            return values;
        }
        int added = 0;
        for (int index = 1; index < arguments.length; index++) {
            if (arguments[index] == null) {
                throw Keys.nullComponent(index, arguments.length);
            }
            added += placeOf(arguments[index]) < 0 ? 1 : 0;
        }
        Object[] components = new Object[values.length + added];
        for (int index = 1, end = values.length; index < arguments.length; index++) {
            int place = placeOf(arguments[index]);
            if (place >= 0 && components[place] != null) {
                throw Keys.givenTwice(types[place]);
            }
            components[place >= 0 ? place : end++] = arguments[index];
        }
        for (int place = 0; place < values.length; place++) {
            if (components[place] == null) {
                components[place] =
                        hasMakers && values[place] instanceof Maker maker ? maker.make(parts) : values[place];
            }
        }
        return components;
    }

    private int placeOf(Object component) {
        Class<?> type = Keys.of(component);
        for (int place = 0; place < types.length; place++) {
            if (types[place] == type) {
                return place;
            }
        }
        return -1;
    }

    @Override
    public String toString() {
        return "Prefab[" + name + "]";
    }
}
