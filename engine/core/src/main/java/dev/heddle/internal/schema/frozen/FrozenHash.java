package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.internal.schema.hash.Hashes;
import dev.heddle.internal.schema.hash.RecentTexts;
import dev.heddle.internal.schema.hash.RowHashes;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes frozen values by what they hold, with all NaNs as one and no order from hash codes. Input logs hold these
 * hashes, so they must never change.
 */
public final class FrozenHash {
    public static final long OF_NULL = 0;

    /** A shorter string is cheaper to hash again than to remember. */
    private static final int LONG_TEXT = 32;

    private final RecentTexts shortTexts = new RecentTexts();
    private final IdentityHashMap<String, Long> longTexts = new IdentityHashMap<>(2);
    private final IdentityHashMap<Frozen, Long> knownBehindViews = new IdentityHashMap<>(2);

    /** The hash of a value, remembering those of its parts for later calls. */
    public long hash(@Nullable Object frozen) {
        if (frozen instanceof String text) {
            return text.length() < LONG_TEXT
                    ? shortTexts.then(0, text)
                    : longTexts.computeIfAbsent(text, unknown -> Hashes.then(0, unknown));
        }
        if (!(frozen instanceof Frozen value)) {
            return frozen == null ? OF_NULL : ofLeaf(frozen);
        }
        long hash = value.knownHash();
        if (hash == 0) {
            hash = value.form.kind() == Form.Kind.PRIMITIVES ? ofPrimitives(value) : ofParts(value);
            value.rememberHash(hash);
        }
        return hash;
    }

    /** What the hashes of a value's parts are added to, by {@link Hashes#then}. */
    public static long start(String type, int parts) {
        return Hashes.then(parts, type);
    }

    /** The same as {@link #start}, and quicker for a type that was met lately. */
    public long startOf(String type, int parts) {
        return shortTexts.then(parts, type);
    }

    /** The hash of a primitive or an entity. */
    public static long ofBits(long bits) {
        return bits + Hashes.GAMMA;
    }

    /** Fills in the hashes of a stretch of a primitive array. */
    public static void ofElements(long[] hashes, Object array, int from, int count) {
        RowHashes.bits(hashes, ofBits(0), array, from, count);
    }

    private static long ofLeaf(Object leaf) {
        if (leaf instanceof Float number) {
            return ofBits(Float.floatToIntBits(number));
        }
        if (leaf instanceof Double number) {
            return ofBits(Double.doubleToLongBits(number));
        }
        if (leaf instanceof Number number) {
            return ofBits(number.longValue());
        }
        if (leaf instanceof Boolean flag) {
            return ofBits(flag ? 1 : 0);
        }
        return ofBits(leaf instanceof Character letter ? letter : ((Entity) leaf).bits());
    }

    private long ofPrimitives(Frozen value) {
        Object array = requireNonNull(value.parts[0]);
        int length = Array.getLength(array);
        long hash = startOf(value.form.type(), length);
        for (int index = 0; index < length; index++) {
            hash = Hashes.then(hash, ofBits(Hashes.bitsAt(array, index)));
        }
        return hash;
    }

    private long ofParts(Frozen value) {
        Container copy = value.form.kind() == Form.Kind.VIEW
                ? requireNonNull(View.named(value.form.type())).asCopy()
                : null;
        if (copy == null) {
            return ofParts(value, value.form);
        }
        // Format version 1 saved these views as copies, and its logs hold the hashes of those.
        Frozen backing = value.behindViews();
        Long hash = knownBehindViews.get(backing);
        if (hash == null) {
            hash = ofParts(backing, copy.form);
            knownBehindViews.put(backing, hash);
        }
        return hash;
    }

    private long ofParts(Frozen value, Form form) {
        Container container = form.container();
        boolean unordered = container != null && container.isUnordered();
        int together = container != null && container.isMap() ? 2 : 1;
        // A copy in another sort of list is the same list, but one with another comparator or bound is not.
        long hash = startOf(
                container == null ? form.type() : unordered ? "" : Container.optionIn(form), value.parts.length);
        for (int index = 0; index < value.parts.length; index += together) {
            long part = together == 1
                    ? hash(value.parts[index])
                    : Hashes.then(hash(value.parts[index]), hash(value.parts[index + 1]));
            hash = unordered ? hash + Hashes.then(0, part) : Hashes.then(hash, part);
        }
        return hash;
    }
}
