package dev.heddle.internal.snapshot.frozen;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.types.Keys;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the frozen copies for one snapshot or one logged frame. Objects that it meets twice become one copy. */
public final class Freezer {
    /** Marks an object whose parts are being frozen. */
    private static final Object UNDER_WAY = new Object();

    private final AppSnapshotRules rules;
    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    private final Map<Class<?>, Function<Object, @Nullable Object>> waysByClass = new HashMap<>();
    private final Map<String, Class<?>> used = new TreeMap<>();
    private long valuesLeftOut;
    private int depth;
    private boolean triesLoading = true;

    public Freezer(AppSnapshotRules rules) {
        this.rules = rules;
    }

    public AppSnapshotRules rules() {
        return rules;
    }

    /** The types that thawing will have to find, by name. */
    public Map<String, Class<?>> usedTypes() {
        return used;
    }

    /** How often a field or element has been left out as transient so far. */
    public long valuesLeftOut() {
        return valuesLeftOut;
    }

    /** The name under which a type is saved. */
    public String nameOf(Class<?> type) {
        if (type.isArray()) {
            return nameOf(type.getComponentType()) + "[]";
        }
        Class<?> heir = rules.formerlyNamed(type.getName());
        if (heir != null && heir != type) {
            throw new Unfit(type.getName() + " would be loaded as " + heir.getName()
                    + ", whose former name it has. Give it a name that no type has had");
        }
        if (used.computeIfAbsent(type.getName(), unused -> type) != type) {
            throw new Unfit("two classes of different loaders are both named " + type.getName()
                    + ". Rename one, or declare it transient");
        }
        return type.getName();
    }

    /**
     * A frozen copy, or null for a transient object.
     *
     * @throws Unfit if it, or anything in it, cannot be saved
     */
    public @Nullable Object freeze(@Nullable Object value) {
        if (value == null || Frozen.isLeaf(value)) {
            return value;
        }
        Object known = copies.putIfAbsent(value, UNDER_WAY);
        if (known == UNDER_WAY) {
            throw new Unfit("a " + value.getClass().getName()
                    + " holds itself, directly or not. Refer back by an Entity or an index");
        }
        if (known != null) {
            return known;
        }
        if (++depth > Frozen.MAX_HEIGHT) {
            throw Frozen.tooDeep();
        }
        Object copy = waysByClass.computeIfAbsent(Keys.of(value), this::wayFor).apply(value);
        depth--;
        copies.put(value, copy);
        return copy;
    }

    private Function<Object, @Nullable Object> wayFor(Class<?> type) {
        if (rules.isTransient(type)) {
            return value -> {
                valuesLeftOut++;
                return null;
            };
        }
        Codec<?, ?> codec = rules.codecFor(type);
        if (codec != null) {
            nameOf(codec.type());
            Form form = codec.form();
            return value -> single(form, requireSaved(freeze(codec.standInFor(value)), codec));
        }
        if (type.isEnum()) {
            Form form = new Form(Form.Kind.CONSTANT, nameOf(type));
            return value -> single(form, ((Enum<?>) value).name());
        }
        if (type.isRecord()) {
            nameOf(type);
            RecordType record = RecordType.of(type);
            return value -> ofRecord(record, value);
        }
        return type.isArray() ? arrayWay(type.getComponentType()) : containerWay(type);
    }

    private Function<Object, @Nullable Object> arrayWay(Class<?> element) {
        Form form = new Form(element.isPrimitive() ? Form.Kind.PRIMITIVES : Form.Kind.ARRAY, nameOf(element));
        return element.isPrimitive()
                ? array -> single(form, Types.copyOf(array, Array.getLength(array)))
                : array -> Frozen.of(
                        form, Arrays.stream((Object[]) array).map(this::freeze).toArray());
    }

    private Function<Object, @Nullable Object> containerWay(Class<?> type) {
        if (EnumSet.class.isAssignableFrom(type)) {
            return set -> ofContainer(new Form(Form.Kind.ENUM_SET, nameOf(Enums.typeOf((EnumSet<?>) set))), set);
        }
        if (type == EnumMap.class) {
            return map -> ofContainer(
                    new Form(
                            Form.Kind.ENUM_MAP,
                            nameOf(Enums.typeOf(
                                    (EnumMap<?, ?>) map,
                                    () -> Stream.concat(
                                            rules.declared().values().stream(),
                                            TypeClosure.of(used.values(), rules).values().stream())))),
                    map);
        }
        Container container = Container.of(type);
        if (container == null) {
            String random = RandomGenerator.class.isAssignableFrom(type) ? ", use system.random() or row.random()" : "";
            throw new Unfit(
                    type.getName() + " is not a record, enum, array or usual collection. Make it one" + random
                            + ", or in the builder's snapshotRules give it a codec (addCodec) or leave it out (declareTransient)");
        }
        return value -> ofContainer(HashTables.formOf(container.of(value), value), value);
    }

    private Frozen ofRecord(RecordType record, Object value) {
        Object[] fields = record.fieldsOf(value);
        Object[] parts = new Object[fields.length];
        boolean lostAny = false;
        for (int index = 0; index < fields.length; index++) {
            try {
                parts[index] = freeze(fields[index]);
            } catch (Unfit unfit) {
                throw unfit.in(record.nameOf(index));
            }
            lostAny |= parts[index] == null && fields[index] != null;
        }
        Frozen frozen = Frozen.of(record.form, parts);
        if (triesLoading && (lostAny || !record.rebuildsUnchanged)) {
            requireRebuildable(record, frozen);
        }
        return frozen;
    }

    /**
     * Loading can only call the constructor, so one that would refuse or alter these values must be found now. It is
     * tried on copies, since it may change what it is given.
     */
    private void requireRebuildable(RecordType record, Frozen frozen) {
        Freezer unchecking = new Freezer(rules);
        unchecking.triesLoading = false;
        Frozen again = (Frozen)
                requireNonNull(unchecking.freeze(Thawer.forTrial(rules, used).thaw(frozen, record.type)));
        for (int index = 0; index < frozen.parts.length; index++) {
            if (FrozenHash.of(again.parts[index]) != FrozenHash.of(frozen.parts[index])) {
                throw new Unfit("the constructor of " + record.type.getName() + " alters " + record.nameOf(index)
                        + ", so it would not be restored as it is. Move that into a factory method, or add a codec");
            }
        }
    }

    private Frozen ofContainer(Form form, Object container) {

        List<@Nullable Object> parts = new ArrayList<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> addUnlessTransient(parts, key, value));
        } else {
            Collection<?> elements = container instanceof Optional<?> optional
                    ? optional.stream().toList()
                    : (Collection<?>) container;
            elements.forEach(element -> addUnlessTransient(parts, element));
        }
        Frozen frozen = Frozen.of(form, parts.toArray());
        if (triesLoading && valuesLeftOut > 0 && (container instanceof Set<?> || container instanceof Map<?, ?>)) {
            // Keys that differed only in a transient field would now collide.
            Thawer.forTrial(rules, used).thaw(frozen, Object.class);
        }
        return frozen;
    }

    private void addUnlessTransient(List<@Nullable Object> parts, @Nullable Object... together) {
        int before = parts.size();
        for (Object value : together) {
            Object frozen = freeze(value);
            if (frozen == null && value != null) {
                parts.subList(before, parts.size()).clear();
                return;
            }
            parts.add(frozen);
        }
    }

    private static Object requireSaved(@Nullable Object standIn, Codec<?, ?> codec) {
        if (standIn == null) {
            throw new Unfit("the codec of " + codec.type().getName()
                    + " gives a transient value. Declare the type itself transient");
        }
        return standIn;
    }

    private static Frozen single(Form form, Object part) {
        return Frozen.of(form, new Object[] {part});
    }
}
