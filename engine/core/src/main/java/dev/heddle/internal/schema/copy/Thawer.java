package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.Codec;
import dev.heddle.internal.schema.ComponentList;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.TypeKey;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.frozen.HashTables;
import dev.heddle.internal.schema.frozen.View;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.schema.rules.TypeClosure;
import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes new objects from the frozen values of one snapshot or one logged frame. It finds a type among those that it is
 * given, and never asks a class loader.
 */
public final class Thawer {
    /** For {@link ExpectedType#check}. */
    final IdentityHashMap<Object, Set<ExpectedType>> checked = new IdentityHashMap<>();

    private final AppSnapshotRules rules;
    private final Map<String, Class<?>> trusted;
    private final Supplier<Collection<Class<?>>> inUse;
    private final IdentityTable built = new IdentityTable();
    private final HashTables hashTables = new HashTables();
    private final Set<String> differences = new LinkedHashSet<>();
    private final Map<String, Class<?>> madeBySplits = new HashMap<>();
    private @Nullable Map<String, Class<?>> reachableFromInUse;
    private boolean discards = true;
    private boolean hasDiscarded;

    /**
     * Creates a thawer for the types that the rules declare, and two more groups.
     *
     * @param trusted the types that the values were frozen from, if that was in this process
     * @param inUse the types that the app's own code has named since it was built
     */
    public Thawer(AppSnapshotRules rules, Map<String, Class<?>> trusted, Supplier<Collection<Class<?>>> inUse) {
        this.rules = rules;
        this.trusted = trusted;
        this.inUse = inUse;
    }

    /** A deep copy, as a snapshot would bring it back. It throws {@link ValueException} if there can be none. */
    public static Object copyOf(Object value, AppSnapshotRules rules) {
        Freezer freezer = new Freezer(rules);
        Object frozen = freezer.freeze(value, "a copy of " + Keys.nameOf(Keys.of(value)));
        if (freezer.valuesLeftOut() > 0) {
            throw new ValueException("a part of it is transient, and would be missing. Pass that part in another way");
        }
        return forTrial(rules, freezer.usedTypes()).thawPresent(frozen, Object.class);
    }

    /** For trying whether values that were just frozen can be built again, as they are. */
    static Thawer forTrial(AppSnapshotRules rules, Map<String, Class<?>> types) {
        Thawer thawer = new Thawer(rules, types, List::of);
        thawer.discards = false;
        return thawer;
    }

    public AppSnapshotRules rules() {
        return rules;
    }

    /** Notes, once, something that was not loaded as it was saved. */
    public void report(String difference) {
        differences.add(Excerpt.ofSentence(difference));
    }

    public List<String> differences() {
        return List.copyOf(differences);
    }

    /** Whether any value has been left out so far because its type is discarded. */
    public boolean hasDiscarded() {
        return hasDiscarded;
    }

    /** The type that a saved name stands for, or null if the app does not declare one. */
    public @Nullable Class<?> find(String name) {
        int end = name.length();
        while (name.startsWith("[]", end - 2)) {
            end -= 2;
        }
        Class<?> type = findPlain(name.substring(0, end));
        for (; type != null && end < name.length(); end += 2) {
            type = arrayOf(type);
        }
        return type;
    }

    private static Class<?> arrayOf(Class<?> element) {
        return ValueException.blaming(() -> "making an array", element::arrayType);
    }

    private @Nullable Class<?> findPlain(String name) {
        Class<?> type = rules.formerlyNamed(name);
        type = type != null ? type : rules.declared().getOrDefault(name, trusted.get(name));
        type = type != null ? type : madeBySplits.get(name);
        if (type == null && reachableFromInUse == null) {
            reachableFromInUse = TypeClosure.of(inUse.get(), rules);
        }
        return type != null ? type : requireNonNull(reachableFromInUse).get(name);
    }

    public Class<?> require(String name) {
        Class<?> type = find(name);
        if (type == null) {
            throw new ValueException(
                    "the app does not declare the type " + name
                            + ". In the builder's snapshotRules, declare it, give its new class with addFormerName, or discard it");
        }
        return type;
    }

    /**
     * The components that one saved component becomes, by the names of their types. Each is ready for {@link #thaw}.
     * The saved one is among them, as the same object, if no rule changes it.
     */
    public Map<String, Object> split(String type, Object saved) {
        Map<String, Object> components = new LinkedHashMap<>();
        Object kept = saved;
        if (saved instanceof Frozen record && record.form.kind() == Form.Kind.RECORD) {
            kept = new Migrating(this, record).split(rules.splitsOf(type), component -> {
                Class<?> key = Keys.of(component);
                madeBySplits.put(key.getName(), key);
                putOnce(components, key.getName(), component, type);
            });
        }
        if (kept != null && !rules.discards(saved)) {
            putOnce(components, type, kept, type);
        }
        return components;
    }

    private static void putOnce(Map<String, Object> components, String name, Object component, String splitType) {
        if (components.put(name, component) != null) {
            throw new ValueException(
                    "the split of " + splitType + " gives one entity two of " + name + ". Return one of each type");
        }
    }

    /**
     * A value of the expected type, which is null if the frozen one is, or if its type is now transient or discarded.
     *
     * @throws ValueException if it cannot be built, or is of another type
     */
    public @Nullable Object thaw(@Nullable Object frozen, Type expected) {
        Object value = frozen instanceof Frozen composite
                ? thawOnce(composite, expected)
                : frozen instanceof Migrating edited
                        ? edited.into(requireRecord(require(edited.saved.form.type())))
                        : frozen;
        Class<?> wanted = Types.erasure(expected);
        if (value == null ? wanted.isPrimitive() : !Types.boxed(wanted).isInstance(value)) {
            throw misfit(value, wanted);
        }
        return value;
    }

    static ValueException misfit(@Nullable Object value, Class<?> wanted) {
        return new ValueException("the saved value is "
                + (value == null ? "null" : "a " + Keys.of(value).getTypeName()) + " where a "
                + wanted.getTypeName()
                + " is needed. Convert it, with addMigration in the builder's snapshotRules");
    }

    /** Like {@link #thaw}, for a place that cannot be null. */
    public Object thawPresent(@Nullable Object frozen, Class<?> expected) {
        Object value = thaw(frozen, expected);
        if (value == null) {
            throw new ValueException("a saved " + expected.getTypeName() + " is null, transient or discarded");
        }
        return value;
    }

    private @Nullable Object thawOnce(Frozen frozen, Type expected) {
        if (!frozen.mayBeShared) {
            return build(frozen, expected);
        }
        int entry = built.entryOf(frozen);
        if (built.get(entry) == null) {
            built.set(entry, build(frozen, expected));
        }
        return built.get(entry);
    }

    private @Nullable Object build(Frozen frozen, Type expected) {
        if (discards && rules.discards(frozen)) {
            hasDiscarded = true;
            return null;
        }
        Form form = frozen.form;
        if (form.kind() == Form.Kind.CONTAINER) {
            Container container = requireNonNull(form.container());
            return filled(
                    frozen,
                    expected,
                    container.isMap(),
                    parts -> container.build(Container.optionIn(form), parts, hashTables));
        }
        if (form.kind() == Form.Kind.VIEW) {
            Object backing = thawOnce((Frozen) requireNonNull(frozen.parts[0]), expected);
            return backing == null
                    ? null
                    : requireNonNull(View.named(form.type())).around(backing);
        }
        Class<?> type = require(form.type());
        Object first = frozen.parts.length == 0 ? null : frozen.parts[0];
        return switch (form.kind()) {
            case RECORD -> rules.isTransient(type) ? null : ofRecord(requireRecord(type), frozen);
            case CONSTANT ->
                rules.isTransient(type)
                        ? null
                        : Enums.constant(requireEnum(type), rules.presentName(type, (String) requireNonNull(first)));
            case CODED -> rules.isTransient(type) ? null : ofCoded(type, first);
            case PRIMITIVES -> Types.copyOf(requireNonNull(first), Array.getLength(first));
            case ARRAY -> ofArray(requireKind(type, !type.isPrimitive(), "a class"), frozen);
            case ENUM_SET ->
                filled(frozen, expected, false, parts -> Container.fill(Enums.newSet(requireEnum(type)), parts));
            case ENUM_MAP, CONTAINER, VIEW ->
                filled(frozen, expected, true, parts -> Container.fill(Enums.newMap(requireEnum(type)), parts));
        };
    }

    /** Those that are now transient or discarded are left out. */
    private ComponentList ofComponents(Frozen saved) {
        if (saved.parts.length != 1 || !(saved.parts[0] instanceof Frozen list)) {
            throw new ValueException("a list of components is missing");
        }
        List<Object> components = new ArrayList<>();
        for (Object part : list.parts) {
            Stream<@Nullable Object> pieces = discards && part instanceof Frozen component
                    ? split(component.form.type(), component).values().stream().map(piece -> piece)
                    : Stream.ofNullable(part);
            pieces.map(piece -> thaw(piece, Object.class))
                    .filter(Objects::nonNull)
                    .forEach(components::add);
        }
        return new ComponentList(List.copyOf(components));
    }

    private Object ofRecord(RecordType record, Frozen frozen) {
        if (record.type == ComponentList.class) {
            return ofComponents(frozen);
        }
        if (!frozen.form.fields().equals(Form.ofRecord(record.type).fields())) {
            return new Migrating(this, frozen).into(record);
        }
        Object[] values = new Object[frozen.parts.length];
        Arrays.setAll(values, index -> thawField(frozen.parts[index], record, index));
        return construct(record, values, frozen);
    }

    /** Calls a record's constructor. If that refuses, and a discarded type may be why, the error says so. */
    Object construct(RecordType record, @Nullable Object[] values, Frozen saved) {
        try {
            return record.build(values);
        } catch (ValueException refused) {
            String lost = hasDiscarded ? discardedIn(saved, new HashSet<>()) : null;
            throw lost == null
                    ? refused
                    : new ValueException(
                            refused.getMessage() + ", once the discarded " + lost
                                    + " is left out. Let it accept that, or replace the component with addSplit",
                            refused.getCause());
        }
    }

    private @Nullable String discardedIn(Frozen value, Set<Frozen> seen) {
        String found = rules.discards(value) ? value.form.type() : null;
        for (Object part : value.parts) {
            if (found == null && part instanceof Frozen inner && seen.add(inner)) {
                found = discardedIn(inner, seen);
            }
        }
        return found;
    }

    /** Thaws a value for one of a record's fields. */
    public @Nullable Object thawField(@Nullable Object frozen, RecordType record, int field) {
        try {
            return thaw(frozen, record.typeOf(field));
        } catch (ValueException refusal) {
            throw refusal.in(record.nameOf(field));
        }
    }

    private @Nullable Object ofCoded(Class<?> type, @Nullable Object standIn) {
        if (type == TypeKey.class) {
            String name = (String) thawPresent(standIn, String.class);
            if (find(name) == null && !rules.splitsOf(name).isEmpty()) {
                report("A delay or a relation names " + name
                        + ", which has been split. It does not apply to the new components.");
                return null;
            }
            return discards && rules.isDiscarded(name) ? null : new TypeKey(require(name));
        }
        Codec codec = rules.codecFor(type);
        if (codec == null) {
            throw new ValueException(type.getName()
                    + " was saved by a codec that this app lacks. Add it in the builder's snapshotRules");
        }
        return codec.valueOf(thawPresent(standIn, codec.savedAs()));
    }

    private Object ofArray(Class<?> element, Frozen frozen) {
        Object[] array = (Object[]) Array.newInstance(arrayOf(element).getComponentType(), frozen.parts.length);
        Arrays.setAll(array, index -> thaw(frozen.parts[index], element));
        return array;
    }

    private Object filled(Frozen frozen, Type expected, boolean isMap, Function<List<@Nullable Object>, Object> fill) {
        List<@Nullable Object> parts = new ArrayList<>(frozen.parts.length);
        int together = isMap ? 2 : 1;
        for (int start = 0; start < frozen.parts.length; start += together) {
            boolean isLeftOut = false;
            for (int side = 0; side < together; side++) {
                Object part = thaw(frozen.parts[start + side], Types.argument(expected, side));
                isLeftOut |= part == null && frozen.parts[start + side] != null;
                parts.add(part);
            }
            if (isLeftOut) {
                parts.subList(parts.size() - together, parts.size()).clear();
            }
        }
        return ValueException.blaming(() -> "filling a collection", () -> fill.apply(parts));
    }

    private static RecordType requireRecord(Class<?> type) {
        return RecordType.of(requireKind(type, type.isRecord(), "a record"));
    }

    private static Class<?> requireEnum(Class<?> type) {
        return requireKind(type, type.isEnum(), "an enum");
    }

    private static Class<?> requireKind(Class<?> type, boolean fits, String kind) {
        if (!fits) {
            throw new ValueException(type.getName() + " was saved as " + kind
                    + ", which it no longer is. Give the new type another name, and keep the old one");
        }
        return type;
    }
}
