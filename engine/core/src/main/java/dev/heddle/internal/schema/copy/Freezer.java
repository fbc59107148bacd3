package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.schema.Codec;
import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.schema.frozen.SerialForm;
import dev.heddle.internal.schema.frozen.Unsupported;
import dev.heddle.internal.schema.frozen.View;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.schema.rules.TypeClosure;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Array;
import java.util.ArrayList;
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
    private final Map<Class<?>, Trial> trials = new HashMap<>();
    private final IdentityHashMap<Object, Boolean> restorableBackings = new IdentityHashMap<>();
    private final OrderCheck orders;

    /** What holds the value that is being frozen, for warnings. */
    private String place = "a logged input";

    private long valuesLeftOut;
    private int depth;
    private boolean checks = true;

    public Freezer(AppSnapshotRules rules) {
        this.rules = rules;
        orders = new OrderCheck(rules);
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
        if (value == null || Leaves.isLeaf(value)) {
            return value;
        }
        Object known = copies.putIfAbsent(value, UNDER_WAY);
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
        if (rules.isDiscarded(type.getName())) {
            warn(
                    place,
                    type.getName() + " is still in use, though the rules discard it. Remove the value, or that rule");
        }
        Codec codec = rules.codecFor(type);
        if (codec != null) {
            nameOf(codec.type());
            Form form = new Form(Form.Kind.CODED, codec.type().getName());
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
                : array -> Frozen.of(
                        form, Arrays.stream((Object[]) array).map(this::freeze).toArray());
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
        return value -> ofContainer(container.formOf(value), value);
    }

    /** An unmodifiable view falls back on a copy, which keeps at least its elements and their order. */
    private @Nullable Frozen ofView(View view, Object value) {
        Object backing = SerialForm.backingOf(value);
        if (view.isUnmodifiable() && (backing == null || !isRestorable(View.innermostOf(backing)))) {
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
        if (backing == null || !rules.isPlain(backing.getClass())) {
            return false;
        }
        Boolean known = restorableBackings.get(backing);
        if (known == null) {
            Form form = formIfSupported(backing);
            List<@Nullable Object> live = new ArrayList<>();
            if (form != null && form.container() != null && form.container().isHashTable()) {
                // The keys are frozen first, since that refuses a cycle on which hashing them would overflow the stack.
                freezeParts(backing, live);
            } else if (form == null && backing.getClass().getName().startsWith("java.")) {
                warn(
                        place,
                        "an unmodifiable view of a " + backing.getClass().getName()
                                + " comes back as a copy, which will not follow later changes. Hold a copy, or a view of a whole collection that can be saved");
            }
            known = form != null && new OrderCheck(rules).problemOf(backing, form, live) == null;
            restorableBackings.put(backing, known);
        }
        return known;
    }

    private @Nullable Form formIfSupported(Object collection) {
        try {
            Container container = Container.of(collection.getClass());
            return container != null
                    ? container.formOf(collection)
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
        Object[] fields = record.valuesOf(value);
        Object[] parts = new Object[fields.length];
        boolean lostAny = false;
        for (int index = 0; index < fields.length; index++) {
            try {
                parts[index] = freeze(fields[index], record.nameOf(index));
            } catch (ValueException refusal) {
                throw refusal.in(record.nameOf(index));
            }
            lostAny |= parts[index] == null && fields[index] != null;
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
        return trials.computeIfAbsent(type, unused -> new Trial(rules, used));
    }

    private Frozen ofContainer(Form form, Object container) {
        List<@Nullable Object> live = new ArrayList<>();
        Frozen frozen = Frozen.of(form, freezeParts(container, live));
        String problem = checks ? orders.problemOf(container, form, live) : null;
        if (problem != null) {
            warn(place, problem);
        }
        if (checks && valuesLeftOut > 0 && (container instanceof Set<?> || container instanceof Map<?, ?>)) {
            // Keys that differed only in a transient field would now collide.
            trialOf(Object.class).requireLoadable(frozen);
        }
        return frozen;
    }

    /** Returns the frozen elements, or keys and values in turns, and lists the live ones that they are copies of. */
    private @Nullable Object[] freezeParts(Object container, List<@Nullable Object> live) {
        List<@Nullable Object> parts = new ArrayList<>();
        @Nullable Object[] contents = requireNonNull(Contents.of(container));
        int together = container instanceof Map<?, ?> ? 2 : 1;
        for (int start = 0; start < contents.length; start += together) {
            int before = parts.size();
            for (int index = start; index < start + together; index++) {
                Object frozen = freeze(contents[index]);
                if (frozen == null && contents[index] != null) {
                    // A transient key or value takes its whole entry with it.
                    parts.subList(before, parts.size()).clear();
                    live.subList(before, live.size()).clear();
                    break;
                }
                parts.add(frozen);
                live.add(contents[index]);
            }
        }
        return parts.toArray();
    }

    private static Frozen single(Form form, Object part) {
        return Frozen.of(form, new Object[] {part});
    }
}
