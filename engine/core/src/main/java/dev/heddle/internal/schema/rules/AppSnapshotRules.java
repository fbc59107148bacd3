package dev.heddle.internal.schema.rules;

import static java.util.Objects.requireNonNull;

import dev.heddle.SavedFields;
import dev.heddle.SnapshotRules;
import dev.heddle.internal.schema.Codec;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link SnapshotRules}. The builder's thread fills it, and once it is sealed any thread may
 * read it.
 */
public final class AppSnapshotRules implements SnapshotRules {
    private record FormerConstant(Class<?> type, String name) {}

    private final Set<Class<?>> roots = new LinkedHashSet<>();
    private final List<Class<?>> transients = new ArrayList<>(List.of(Time.class));
    private final Map<Class<?>, Codec> codecs = new LinkedHashMap<>();
    private final Map<Class<?>, Consumer<SavedFields>> migrations = new HashMap<>();
    private final Map<String, List<Function<SavedFields, List<?>>>> splits = new HashMap<>();
    private final Map<String, Class<?>> formerTypes = new HashMap<>();
    private final Map<FormerConstant, String> formerConstants = new HashMap<>();
    private final Set<String> discarded = new HashSet<>();
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();
    private final Map<Class<?>, Map<String, Object>> prefabParts = new HashMap<>();
    private Supplier<List<Class<?>>> enginesOwn = List::of;
    private boolean sealed;
    private volatile @Nullable Map<String, Class<?>> declared;

    @Override
    public SnapshotRules declare(Class<?>... types) {
        requireOpen();
        for (Class<?> type : types) {
            roots.add(requireNonNull(type, "A type is null."));
        }
        return this;
    }

    @Override
    public SnapshotRules declareTransient(Class<?>... types) {
        for (Class<?> type : types) {
            if (requireNonNull(type, "A type is null.").isPrimitive()
                    || type == Object.class
                    || Leaves.TYPES.contains(type)) {
                throw new IllegalArgumentException(
                        Keys.nameOf(type) + " is too general to be transient. Wrap it in a record, and declare that.");
            }
        }
        declare(types);
        Collections.addAll(transients, types);
        return this;
    }

    @Override
    public <T, S> SnapshotRules addCodec(
            Class<T> type,
            Class<S> savedAs,
            Function<? super T, ? extends S> save,
            Function<? super S, ? extends T> load) {
        declare(type, savedAs);
        if (codecs.containsKey(type)
                || ValueType.has(type, ValueType.Trait.FIXED_CODEC)
                || Leaves.TYPES.contains(type)
                || type.isPrimitive()
                || type.isArray()
                || type == Object.class) {
            throw new IllegalArgumentException(
                    Keys.nameOf(type) + " has a codec already, or needs none. Remove this one.");
        }
        if (savedAs.isPrimitive() || type.isAssignableFrom(savedAs)) {
            throw new IllegalArgumentException(Keys.nameOf(type) + " cannot be saved as " + Keys.nameOf(savedAs)
                    + ". Use a record, or a box such as Long.");
        }
        requireNonNull(save, "The save function is null.");
        requireNonNull(load, "The load function is null.");
        codecs.put(
                type,
                new Codec(
                        type,
                        savedAs,
                        value -> save.apply(type.cast(value)),
                        saved -> load.apply(savedAs.cast(saved))));
        return this;
    }

    @Override
    public SnapshotRules addMigration(Class<? extends Record> type, Consumer<SavedFields> migration) {
        declare(type);
        migrations.merge(type, requireNonNull(migration, "The migration is null."), Consumer::andThen);
        return this;
    }

    @Override
    public SnapshotRules addSplit(String typeName, Function<SavedFields, List<?>> split) {
        requireOpen();
        requireNonNull(split, "The split is null.");
        splits.computeIfAbsent(Names.require(typeName), unused -> new ArrayList<>())
                .add(split);
        return this;
    }

    @Override
    public SnapshotRules addFormerName(Class<?> type, String formerName) {
        declare(type);
        requireOne(type, formerTypes.putIfAbsent(Names.require(formerName), type), formerName);
        return this;
    }

    @Override
    public SnapshotRules addFormerName(Enum<?> constant, String formerName) {
        declare(constant.getDeclaringClass());
        if (Arrays.stream(constant.getDeclaringClass().getEnumConstants())
                .anyMatch(other -> other != constant && other.name().equals(formerName))) {
            throw new IllegalArgumentException(
                    Words.quote(formerName) + " is still a constant of " + Keys.nameOf(constant.getDeclaringClass())
                            + ", and would be loaded as " + constant.name() + ". Rename or remove it.");
        }
        requireOne(
                constant.name(),
                formerConstants.putIfAbsent(
                        new FormerConstant(constant.getDeclaringClass(), Names.require(formerName)), constant.name()),
                formerName);
        return this;
    }

    private static void requireOne(Object claimant, @Nullable Object earlier, String formerName) {
        if (earlier != null && !earlier.equals(claimant)) {
            throw new IllegalArgumentException(Words.quote(formerName) + " is the former name of both " + earlier
                    + " and " + claimant + ". Keep one.");
        }
    }

    @Override
    public SnapshotRules discard(String typeName) {
        requireOpen();
        discarded.add(Names.require(typeName));
        return this;
    }

    /** Saves a prefab, or what it shares, as the prefab's name. A later version of the program then brings its own. */
    public <T> void addPrefabPart(Class<T> kind, T part, Function<T, String> nameOf) {
        if (!prefabParts.containsKey(kind)) {
            Map<String, Object> byName = new HashMap<>();
            prefabParts.put(kind, byName);
            addCodec(
                    kind,
                    String.class,
                    saved -> {
                        if (!saved.equals(byName.get(nameOf.apply(saved)))) {
                            throw new ValueException(
                                    "the builder was not given this prefab " + Words.quote(nameOf.apply(saved))
                                            + ". Pass it to addPlugin, under a name of its own if it extends another");
                        }
                        return nameOf.apply(saved);
                    },
                    name -> {
                        if (!byName.containsKey(name)) {
                            throw new ValueException("the app has no such prefab as " + Words.quote(name)
                                    + ", or it no longer shares data. Pass one to the builder's addPlugin");
                        }
                        return kind.cast(byName.get(name));
                    });
        }
        Object earlier = requireNonNull(prefabParts.get(kind)).putIfAbsent(nameOf.apply(part), part);
        if (earlier != null && !earlier.equals(part)) {
            throw new IllegalArgumentException("Two different prefabs are named " + Words.quote(nameOf.apply(part))
                    + ". Give one another name, with extendAs.");
        }
    }

    private void requireOpen() {
        if (sealed) {
            throw new IllegalStateException(
                    "The app has been built, so its snapshot rules are fixed. Add them on the builder.");
        }
    }

    /**
     * Ends the building, with the types that the app has named in other ways. The engine's own are loaded only once
     * they are needed.
     */
    public void seal(Collection<Class<?>> named, Supplier<List<Class<?>>> ofEngine) {
        enginesOwn = ofEngine;
        roots.addAll(named);
        sealed = true;
    }

    /** The types that a new process of this app would know, by name. The map is immutable. */
    public Map<String, Class<?>> declared() {
        if (declared == null) {
            declared = TypeClosure.of(
                    Stream.concat(roots.stream(), enginesOwn.get().stream()).toList(), this);
        }
        return declared;
    }

    public boolean isTransient(Class<?> type) {
        for (Class<?> transientType : transients) {
            if (transientType.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a saved name is that of a discarded type, or of an array of one. */
    public boolean isDiscarded(String typeName) {
        int brackets = typeName.indexOf('[');
        return discarded.contains(typeName) || (brackets > 0 && discarded.contains(typeName.substring(0, brackets)));
    }

    /** Whether a frozen value is discarded as a whole, for its own type or for that of what it wraps. */
    public boolean discards(@Nullable Object frozen) {
        return discardsAny()
                && frozen instanceof Frozen value
                && value.form.kind() != Form.Kind.CONTAINER
                && (isDiscarded(value.form.type())
                        || ((value.form.kind() == Form.Kind.CODED || value.form.kind() == Form.Kind.VIEW)
                                && discards(value.parts[0])));
    }

    public boolean discardsAny() {
        return !discarded.isEmpty();
    }

    public List<Function<SavedFields, List<?>>> splitsOf(String typeName) {
        return splits.getOrDefault(typeName, List.of());
    }

    /** Whether a record is saved field by field, or a collection by its elements. */
    public boolean isPlain(Class<?> record) {
        return !isTransient(record) && codecFor(record) == null;
    }

    /** The type's own codec, or else that of the first supertype that was given one, or else one that Heddle has. */
    public @Nullable Codec codecFor(Class<?> type) {
        Codec own = ValueType.has(type, ValueType.Trait.FIXED_CODEC) ? ValueType.codecOf(type) : codecs.get(type);
        return own != null
                ? own
                : codecs.values().stream()
                        .filter(codec -> codec.type().isAssignableFrom(type))
                        .findFirst()
                        .orElseGet(() -> ValueType.codecOf(type));
    }

    /** Logs a warning unless this app has had it, since a recording saves every frame. */
    public void warnOnce(String warning) {
        if (warnings.add(warning)) {
            Warning.once(warning);
        }
    }

    public @Nullable Consumer<SavedFields> migrationOf(Class<?> type) {
        return migrations.get(type);
    }

    public @Nullable Class<?> formerlyNamed(String name) {
        return formerTypes.get(name);
    }

    public String presentName(Class<?> type, String constant) {
        return formerConstants.getOrDefault(new FormerConstant(type, constant), constant);
    }
}
