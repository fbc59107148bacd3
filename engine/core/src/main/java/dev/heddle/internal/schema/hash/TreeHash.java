package dev.heddle.internal.schema.hash;

import dev.heddle.internal.schema.Types;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The quick way to a {@link ValueHash}, by plain recursion. It serves the usual value, which is shallow and reaches no
 * cycle, and gives up on any other.
 */
public final class TreeHash {
    /** An object with fewer parts, at any depth, is cheaper to hash again than to remember. */
    static final int PARTS_WORTH_REMEMBERING = 32;

    private static final int MAX_DEPTH = 12;

    /**
     * How the objects of one class are hashed.
     *
     * @param fields null unless they count by their fields
     * @param primitives for each field, or null if it must be read as an object
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Plan(
            boolean isLeftOut,
            long type,
            Field @Nullable [] fields,
            @Nullable PrimitiveHash[] primitives) {}

    private final Predicate<Class<?>> isLeftOut;
    private final Map<Object, Long> largeObjects;
    private final Map<Object, ?> openNodes;
    private final Map<Class<?>, Plan> plans = new HashMap<>();
    private final RecentTexts texts = new RecentTexts();
    private final @Nullable Object[] path = new Object[MAX_DEPTH];

    /** The objects that it had opened when it gave up. A large collection should not be read a second time. */
    private final IdentityHashMap<Object, Parts> abandoned = new IdentityHashMap<>(2);

    private long partsSeen;
    private boolean gaveUp;

    TreeHash(Predicate<Class<?>> isLeftOut, Map<Object, Long> largeObjects, Map<Object, ?> openNodes) {
        this.isLeftOut = isLeftOut;
        this.largeObjects = largeObjects;
        this.openNodes = openNodes;
    }

    /** What a value adds to the hash of its holder. The result means nothing if it then {@link #gaveUp}. */
    public long ofPart(@Nullable Object part) {
        gaveUp = false;
        return ofPart(part, 0);
    }

    /** Like {@link #ofPart}, for a value that counts even if its class is left out. */
    long ofRoot(Object value) {
        gaveUp = false;
        return hash(value, planOf(value.getClass()), 0);
    }

    /** Whether the latest value was too deep, or reached a cycle. */
    public boolean gaveUp() {
        return gaveUp;
    }

    /** The parts of a value, for the walk that takes over. */
    Parts handOver(Object value) {
        Parts opened = abandoned.isEmpty() ? null : abandoned.remove(value);
        return opened != null ? opened : Parts.of(value);
    }

    /** The fields that a class counts by, in their order, or null if it is left out or counts in another way. */
    public Field @Nullable [] fieldsOf(Class<?> type) {
        return planOf(type).fields;
    }

    private Plan planOf(Class<?> type) {
        Plan plan = plans.get(type);
        if (plan == null) {
            boolean leftOut = isLeftOut.test(type);
            Field[] fields = leftOut ? null : Parts.fieldsIfPlain(type);
            PrimitiveHash[] primitives = new PrimitiveHash[fields == null ? 0 : fields.length];
            for (int index = 0; fields != null && index < fields.length; index++) {
                Class<?> held = fields[index].getType();
                if (held.isPrimitive() && !isLeftOut.test(Types.boxed(held))) {
                    primitives[index] = new PrimitiveHash(held);
                }
            }
            plan = new Plan(leftOut, LeafHash.ofType(type), fields, primitives);
            plans.put(type, plan);
        }
        return plan;
    }

    private long ofPart(@Nullable Object part, int depth) {
        if (part == null) {
            return 0;
        }
        Plan plan = planOf(part.getClass());
        return plan.isLeftOut ? 0 : hash(part, plan, depth);
    }

    private long hash(Object value, Plan plan, int depth) {
        if (value instanceof String text && text.length() < LeafHash.LENGTH_WORTH_REMEMBERING) {
            return texts.then(plan.type, text);
        }
        if (value instanceof Enum<?> constant) {
            Class<?> type = constant.getDeclaringClass();
            return texts.then(type == value.getClass() ? plan.type : LeafHash.ofType(type), constant.name());
        }
        Long remembered = largeObjects.isEmpty() ? null : largeObjects.get(value);
        if (remembered != null) {
            return remembered;
        }
        OptionalLong leaf = plan.fields == null ? LeafHash.hash(value, largeObjects) : OptionalLong.empty();
        if (leaf.isPresent()) {
            return leaf.getAsLong();
        }
        if (!mayEnter(value, depth)) {
            gaveUp = true;
            return 0;
        }
        path[depth] = value;
        long before = partsSeen;
        long hash = Hashes.mix(
                plan.fields == null ? ofParts(value, depth + 1) : ofFields(value, plan, plan.fields, depth + 1));
        if (!gaveUp && partsSeen - before >= PARTS_WORTH_REMEMBERING) {
            largeObjects.put(value, hash);
        }
        return hash;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean mayEnter(Object value, int depth) {
        for (int above = 0; above < depth; above++) {
            if (path[above] == value) {
                return false;
            }
        }
        return depth < MAX_DEPTH
                && (openNodes.isEmpty() || !openNodes.containsKey(value))
                && (abandoned.isEmpty() || !abandoned.containsKey(value));
    }

    private long ofFields(Object value, Plan plan, Field[] fields, int depth) {
        long hash = Hashes.then(plan.type, fields.length);
        try {
            for (int index = 0; index < fields.length && !gaveUp; index++) {
                PrimitiveHash primitive = plan.primitives[index];
                hash = Hashes.then(
                        hash,
                        primitive != null
                                ? primitive.ofField(fields[index], value)
                                : ofPart(fields[index].get(value), depth));
            }
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("A field that was made accessible is not", impossible);
        }
        partsSeen += fields.length;
        return hash;
    }

    private long ofParts(Object value, int depth) {
        Parts parts = Parts.of(value);
        long hash = parts.start();
        for (Object part : parts.values()) {
            hash = parts.then(hash, ofPart(part, depth));
            if (gaveUp) {
                abandoned.put(value, parts);
                break;
            }
        }
        partsSeen += parts.values().length;
        return hash;
    }
}
