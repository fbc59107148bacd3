package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.Codec;
import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.TypeKey;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.frozen.SerialForms;
import dev.heddle.internal.schema.frozen.Unsupported;
import dev.heddle.internal.schema.frozen.View;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.schema.rules.TypeClosure;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the frozen copies for one snapshot or one logged frame. Objects that it meets twice become one copy. */
public final class Freezer {
    /** Marks an object whose parts are being frozen. */
    private static final Object UNDER_WAY = new Object();

    /** After so many rows of a column, it is guessed how many objects the others hold. */
    private static final int SAMPLE_ROWS = 256;

    /** The guess counts no more for a row, since the first rows may hold large objects that all share. */
    private static final int MOST_GUESSED_PER_ROW = 8;

    private final AppSnapshotRules rules;
    private final IdentityTable copies = new IdentityTable();
    private final Map<Class<?>, Function<Object, @Nullable Object>> waysByClass = new HashMap<>();
    private final Map<String, Class<?>> used = new TreeMap<>();
    private final Map<Class<?>, Boolean> plainByClass = new HashMap<>();
    private final Map<Class<?>, Trial> trials = new HashMap<>();
    private final IdentityHashMap<Object, Boolean> restorableBackings = new IdentityHashMap<>();
    private final SerialForms serialForms = new SerialForms();
    private final OrderCheck orders;

    /** What holds the value that is being frozen, for warnings. */
    private String place = "a logged input";

    private long valuesLeftOut;
    private int depth;
    private boolean checks = true;

    public Freezer(AppSnapshotRules rules) {
        this.rules = rules;
        orders = new OrderCheck(rules, serialForms);
    }

    /** One for the copies of a {@link Trial}, which it neither checks nor warns of. */
    static Freezer forTrial(AppSnapshotRules rules) {
        Freezer freezer = new Freezer(rules);
        freezer.checks = false;
        return freezer;
    }

    public AppSnapshotRules rules() {
        return rules;
    }

    /** The types that thawing will have to find, by name. */
    public Map<String, Class<?>> usedTypes() {
        return used;
    }

    /** The names of those among them that a new process of the app would not know. */
    public List<String> undeclaredTypes() {
        return used.keySet().stream()
                .filter(name -> !rules.declared().containsKey(name))
                .toList();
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
            throw new ValueException(type.getName() + " would be loaded as " + heir.getName()
                    + ", whose former name it has. Give it a name that no type has had");
        }
        if (used.computeIfAbsent(type.getName(), unused -> type) != type) {
            throw new ValueException("two classes of different loaders are both named " + type.getName()
                    + ". Rename one, or declare it transient");
        }
        return type.getName();
    }

    /** Like {@link #freeze(Object)}, with the place that warnings should name, such as "the resource Stock". */
    public @Nullable Object freeze(@Nullable Object value, String holder) {
        String outer = place;
        place = holder;
        Object frozen = freeze(value);
        place = outer;
        return frozen;
    }

    /** Like {@link #freeze(Object, String)}, for each row of a column. */
    public @Nullable Object[] freezeRows(int rows, IntFunction<@Nullable Object> values, String holder) {
        String outer = place;
        place = holder;
        int before = copies.size();
        @Nullable Object[] frozen = new Object[rows];
        for (int row = 0; row < rows; row++) {
            if (row == SAMPLE_ROWS) {
                int perRow = Math.min(MOST_GUESSED_PER_ROW, (copies.size() - before) / SAMPLE_ROWS);
                copies.reserve(Math.multiplyExact(perRow, rows - row));
            }
            frozen[row] = freeze(values.apply(row));
        }
        place = outer;
        return frozen;
    }

    private void warn(String where, String problem) {
        if (checks) {
            rules.warnOnce("A restore may not go on as the saved app does: in " + where + ", " + problem + ".");
        }
    }

    /**
     * A frozen copy, or null for a transient object.
     *
     * @throws ValueException if it, or anything in it, cannot be saved
     */
    public @Nullable Object freeze(@Nullable Object value) {
        return value == null || Leaves.isLeaf(value) ? value : freezeOnce(value);
    }

    private @Nullable Object freezeOnce(Object value) {
        int entry = copies.entryOf(value);
        Object known = copies.get(entry);
        if (known == UNDER_WAY) {
            throw new ValueException("a " + value.getClass().getName()
                    + " holds itself, directly or not. Refer back by an Entity or an index");
        }
        if (known != null) {
            return known;
        }
        if (++depth > Frozen.MAX_HEIGHT) {
            throw Frozen.tooDeep();
        }
        copies.set(entry, UNDER_WAY);
        Function<Object, @Nullable Object> way = waysByClass.get(value.getClass());
        if (way == null) {
            way = waysByClass.computeIfAbsent(Keys.of(value), this::wayFor);
        }
        Object copy = way.apply(value);
        depth--;
        copies.set(entry, copy);
        return copy;
    }

    private Function<Object, @Nullable Object> wayFor(Class<?> type) {
        if (rules.isTransient(type)) {
            return value -> {
                valuesLeftOut++;
                return null;
            };
        }
        if (rules.isDiscarded(type.getName())) {
            warn(
                    place,
                    type.getName() + " is still in use, though the rules discard it. Remove the value, or that rule");
        }
        if (type == TypeKey.class) {
            Form form = new Form(Form.Kind.CODED, nameOf(type));
            return key -> single(form, nameOf(((TypeKey) key).type));
        }
        Codec codec = rules.codecFor(type);
        if (codec != null) {
            nameOf(codec.type());
            Form form = new Form(Form.Kind.CODED, codec.type().getName());
            if (codec.givesNewPrimitives()) {
                Form array =
                        new Form(Form.Kind.PRIMITIVES, nameOf(codec.savedAs().getComponentType()));
                return value -> single(form, single(array, codec.standInFor(value)));
            }
            boolean refusesNull = codec.type() == Map.Entry.class;
            return value -> {
                Object standIn = freeze(codec.standInFor(value));
                if (standIn == null) {
                    throw new ValueException("the codec of " + form.type()
                            + " gives a transient value. Declare the type itself transient");
                }
                Frozen frozen = single(form, standIn);
                if (checks && refusesNull && valuesLeftOut > 0) {
                    trialOf(Object.class).requireLoadable(frozen);
                }
                return frozen;
            };
        }
        if (type.isEnum()) {
            Form form = new Form(Form.Kind.CONSTANT, nameOf(type));
            return value -> single(form, ((Enum<?>) value).name());
        }
        if (type.isRecord()) {
            nameOf(type);
            RecordType record = RecordType.of(type);
            Form form = Form.ofRecord(type);
            return value -> ofRecord(record, form, value);
        }
        return type.isArray() ? arrayWay(type.getComponentType()) : containerWay(type);
    }

    private Function<Object, @Nullable Object> arrayWay(Class<?> element) {
        Form form = new Form(element.isPrimitive() ? Form.Kind.PRIMITIVES : Form.Kind.ARRAY, nameOf(element));
        return element.isPrimitive()
                ? array -> single(form, Types.copyOf(array, Array.getLength(array)))
                : array -> {
                    @Nullable Object[] elements = (Object[]) array;
                    @Nullable Object[] parts = new Object[elements.length];
                    for (int index = 0; index < parts.length; index++) {
                        parts[index] = freeze(elements[index]);
                    }
                    return Frozen.of(form, parts);
                };
    }

    private Function<Object, @Nullable Object> containerWay(Class<?> type) {
        if (EnumSet.class.isAssignableFrom(type)) {
            return set -> ofContainer(new Form(Form.Kind.ENUM_SET, nameOf(Enums.typeOf((EnumSet<?>) set))), set);
        }
        if (type == EnumMap.class) {
            return map -> ofContainer(formOf((EnumMap<?, ?>) map), map);
        }
        View view = View.of(type);
        if (view != null) {
            return value -> ofView(view, value);
        }
        Container container = Container.of(type);
        if (container == null) {
            throw Unsupported.type(type);
        }
        return value -> ofContainer(container.formOf(value, serialForms), value);
    }

    /** An unmodifiable view falls back on a copy, which keeps at least its elements and their order. */
    private @Nullable Frozen ofView(View view, Object value) {
        Object backing = serialForms.backingOf(value);
        if (view.isUnmodifiable() && (backing == null || !isRestorable(View.innermostOf(backing, serialForms)))) {
            Container copy = view.asCopy();
            if (copy != null) {
                return ofContainer(copy.form, value);
            }
            backing = View.copyOf(value);
        }
        if (backing == null) {
            throw Unsupported.view(value.getClass());
        }
        Object frozen = freeze(backing);
        return frozen == null ? null : single(view.form, frozen);
    }

    /** Whether the collection behind a view can be saved by its elements, and comes back in the same order. */
    private boolean isRestorable(@Nullable Object backing) {
        if (backing == null || !plainByClass.computeIfAbsent(backing.getClass(), rules::isPlain)) {
            return false;
        }
        Container container = Container.of(backing.getClass());
        if (container != null && !container.comparesKeys()) {
            return true;
        }
        Boolean known = restorableBackings.get(backing);
        if (known == null) {
            Form form = formIfSupported(backing);
            @Nullable Object[] live = {};
            if (form != null && form.container() != null && form.container().isHashTable()) {
                // The keys are frozen first, since that refuses a cycle on which hashing them would overflow the stack.
                live = freezeParts(backing).live();
            } else if (form == null && backing.getClass().getName().startsWith("java.")) {
                warn(
                        place,
                        "an unmodifiable view of a " + backing.getClass().getName()
                                + " comes back as a copy, which will not follow later changes. Hold a copy, or a view of a whole collection that can be saved");
            }
            known = form != null
                    && new OrderCheck(rules, serialForms).problemOf(backing, form, Arrays.asList(live)) == null;
            restorableBackings.put(backing, known);
        }
        return known;
    }

    private @Nullable Form formIfSupported(Object collection) {
        try {
            Container container = Container.of(collection.getClass());
            return container != null
                    ? container.formOf(collection, serialForms)
                    : collection.getClass() == EnumMap.class ? formOf((EnumMap<?, ?>) collection) : null;
        } catch (ValueException unsupported) {
            return null;
        }
    }

    private Form formOf(EnumMap<?, ?> map) {
        Class<?> type = Enums.typeOf(
                map,
                () -> Stream.concat(
                        rules.declared().values().stream(), TypeClosure.of(used.values(), rules).values().stream()));
        return new Form(Form.Kind.ENUM_MAP, nameOf(type));
    }

    private Frozen ofRecord(RecordType record, Form form, Object value) {
        @Nullable Object[] parts = record.valuesOf(value);
        boolean lostAny = false;
        for (int index = 0; index < parts.length; index++) {
            if (!Leaves.isLeaf(parts[index])) {
                try {
                    parts[index] = freeze(parts[index], record.nameOf(index));
                } catch (ValueException refusal) {
                    throw refusal.in(record.nameOf(index));
                }
                lostAny |= parts[index] == null;
            }
        }
        Frozen frozen = Frozen.of(form, parts);
        if (checks && (lostAny || !record.rebuildsUnchanged())) {
            for (String field : trialOf(record.type).requireUnaltered(record, frozen)) {
                warn(
                        field,
                        "the constructor copies a set or map into an order that may differ after a restore."
                                + " Copy it into a LinkedHashSet or LinkedHashMap, and wrap that if it must be unmodifiable");
            }
        }
        return frozen;
    }

    private Trial trialOf(Class<?> type) {
        return trials.computeIfAbsent(type, unused -> new Trial(rules, used, serialForms));
    }

    private Frozen ofContainer(Form form, Object container) {
        Elements elements = freezeParts(container);
        Frozen frozen = Frozen.of(form, elements.frozen());
        String problem = checks ? orders.problemOf(container, form, Arrays.asList(elements.live())) : null;
        if (problem != null) {
            warn(place, problem);
        }
        if (checks && valuesLeftOut > 0 && (container instanceof Set<?> || container instanceof Map<?, ?>)) {
            // Keys that differed only in a transient field would now collide.
            trialOf(Object.class).requireLoadable(frozen);
        }
        return frozen;
    }

    /** The elements that are saved, or the keys and values in turns, and their copies. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Elements(
            @Nullable Object[] live, @Nullable Object[] frozen) {}

    private Elements freezeParts(Object container) {
        @Nullable Object[] live = requireNonNull(Contents.of(container));
        @Nullable Object[] frozen = new Object[live.length];
        int together = container instanceof Map<?, ?> ? 2 : 1;
        int kept = 0;
        for (int index = 0; index < live.length; index++) {
            frozen[kept] = freeze(live[index]);
            if (frozen[kept] != null || live[index] == null) {
                live[kept++] = live[index];
            } else {
                // A transient key or value takes its whole entry with it.
                kept -= index % together;
                index += together - 1 - index % together;
            }
        }
        return kept == live.length
                ? new Elements(live, frozen)
                : new Elements(Arrays.copyOf(live, kept), Arrays.copyOf(frozen, kept));
    }

    private static Frozen single(Form form, Object part) {
        return Frozen.of(form, new Object[] {part});
    }
}
