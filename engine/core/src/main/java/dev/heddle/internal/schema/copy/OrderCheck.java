package dev.heddle.internal.schema.copy;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.Leaves;
import dev.heddle.internal.schema.RecordType;
import dev.heddle.internal.schema.Types;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.internal.schema.frozen.Container;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.HashTables;
import dev.heddle.internal.schema.frozen.SerialForms;
import dev.heddle.internal.schema.frozen.View;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, at the save, why a restored set, map or priority queue might behave otherwise than the live one. It serves one
 * snapshot or one logged frame.
 */
final class OrderCheck {
    /** From this length on, the JDK may turn a chain into a tree, whose order depends on its whole history. */
    private static final int TREE_THRESHOLD = 8;

    private static final Class<?> CHAIN_NODE =
            new HashMap<>(Map.of(0, 0)).entrySet().iterator().next().getClass();
    private static final String USE_LINKED =
            ", so it may iterate in another order after a restore. Use a linked or a sorted one";

    private enum Hashing {
        BY_IDENTITY,
        BY_PARTS,
        BY_ITS_OWN_RULE
    }

    private static final ClassCache<Hashing> HASHING = new ClassCache<>(OrderCheck::hashingOf);

    private final AppSnapshotRules rules;
    private final HashTables tables = new HashTables();

    private final SerialForms serialForms;

    OrderCheck(AppSnapshotRules rules, SerialForms serialForms) {
        this.serialForms = serialForms;
        this.rules = rules;
    }

    /**
     * The problem and its fix, or null if there is none.
     *
     * @param parts the live elements, or keys and values in turns, that are saved
     * @throws ValueException if a restore would fail, because keys have become equal
     */
    @Nullable
    String problemOf(Object live, Form form, List<@Nullable Object> parts) {
        Container container = form.container();
        if (container == null || !container.comparesKeys()) {
            return null;
        }
        List<@Nullable Object> keys = new ArrayList<>(parts.size());
        for (int index = 0; index < parts.size(); index += container.isMap() ? 2 : 1) {
            keys.add(parts.get(index));
        }
        String problem = ValueException.blaming(() -> "comparing the keys of a set or map", () -> {
            String option = Container.optionIn(form);
            boolean keysChanged =
                    !areLeaves(keys) && haveChanged(keys, live, container.build(option, parts, new HashTables()));
            String ofTable = container.isHashTable() ? ofTable(live, option, keys, parts.size()) : null;
            return ofTable != null || !keysChanged
                    ? ofTable
                    : "has a key that changed after it was added, which a restore puts in another place."
                            + " Remove a key before changing it, and add it again";
        });
        return problem == null ? null : "a " + live.getClass().getSimpleName() + " " + problem;
    }

    private static boolean areLeaves(List<@Nullable Object> keys) {
        for (Object key : keys) {
            if (!Leaves.isLeaf(key)) {
                return false;
            }
        }
        return true;
    }

    private static boolean haveChanged(List<@Nullable Object> keys, Object live, Object rebuilt) {
        Iterator<?> rebuiltKeys = keysOf(rebuilt).iterator();
        // A queue finds an element by looking at all of them, so only its order tells.
        return keys.stream()
                .anyMatch(key -> key != rebuiltKeys.next()
                        || !(live instanceof Queue<?> || keysOf(live).contains(key)));
    }

    private static Collection<?> keysOf(Object container) {
        return container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
    }

    private @Nullable String ofTable(Object live, String option, List<@Nullable Object> keys, int parts) {
        int buckets = HashTables.bucketsIn(option);
        if (tables.grant(option, parts) != buckets) {
            return "has far more buckets than entries, and will get fewer" + USE_LINKED;
        }
        if (live instanceof HashMap<?, ?> || live instanceof HashSet<?>) {
            if (serialForms.tableOf(live).loadFactor() != HashTables.LOAD_FACTOR) {
                return "has a load factor of its own, which is not saved" + USE_LINKED + ", or the default load factor";
            }
        } else if (buckets > 0 && keys.size() >= buckets - buckets / 4) {
            return "was filled by several threads at once, and has yet to grow" + USE_LINKED;
        }
        for (int index = 0; keys.size() > 1 && index < keys.size(); index++) {
            Class<?> culprit = hashedByIdentityIn(keys.get(index));
            if (culprit != null) {
                return "has keys whose hash codes come from the identity of a " + Keys.nameOf(culprit)
                        + (culprit.isEnum() ? " and differ in each process" : "") + USE_LINKED
                        + (culprit.isEnum() ? ", or an EnumMap or EnumSet" : "");
            }
        }
        return hasTree(live, keys, buckets)
                ? "has many keys in one bucket" + USE_LINKED + ", or spread the keys' hash codes"
                : null;
    }

    private static Hashing hashingOf(Class<?> type) {
        Class<?> owner = Types.objectMethod(type, "hashCode").getDeclaringClass();
        if (owner == Object.class || owner == Enum.class) {
            return Hashing.BY_IDENTITY;
        }
        boolean isKotlins = ValueType.of(type) == null && ValueType.codecOf(type) != null;
        return Types.isGenerated(type, "hashCode")
                        || Container.of(type) != null
                        || View.of(type) != null
                        || Stream.of(EnumSet.class, EnumMap.class, Map.Entry.class)
                                .anyMatch(each -> each.isAssignableFrom(type))
                        || isKotlins
                ? Hashing.BY_PARTS
                : Hashing.BY_ITS_OWN_RULE;
    }

    private @Nullable Class<?> hashedByIdentityIn(@Nullable Object key) {
        if (key == null || Leaves.isLeaf(key) || rules.isTransient(key.getClass())) {
            return null;
        }
        return switch (HASHING.get(key.getClass())) {
            case BY_IDENTITY -> Keys.of(key);
            case BY_ITS_OWN_RULE -> null;
            case BY_PARTS ->
                partsOf(key)
                        .map(this::hashedByIdentityIn)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        };
    }

    private Stream<?> partsOf(Object key) {
        if (key instanceof Record) {
            return rules.isPlain(key.getClass())
                    ? Arrays.stream(RecordType.of(key.getClass()).valuesOf(key))
                    : Stream.empty();
        }
        return Arrays.stream(requireNonNull(Contents.withTuples(key)));
    }

    /** A tree stays one as it shrinks. Only a HashMap shows that, by the class of its entries. */
    private static boolean hasTree(Object live, List<@Nullable Object> keys, int buckets) {
        int previous = -1;
        int chain = 0;
        for (Object key : keys) {
            int hash = Objects.hashCode(key);
            int bucket = (hash ^ (hash >>> 16)) & (buckets - 1);
            chain = bucket == previous ? chain + 1 : 1;
            previous = bucket;
            if (chain == TREE_THRESHOLD) {
                return true;
            }
        }
        if (live instanceof HashMap<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (entry.getClass() != CHAIN_NODE) {
                    return true;
                }
            }
        }
        return false;
    }
}
