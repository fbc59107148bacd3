package dev.heddle.internal.value;

import dev.heddle.internal.digest.Hashes;
import dev.heddle.internal.digest.ValueHash;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes frozen values by what they hold, with all NaNs as one and no order from hash codes. Input logs hold these hashes, so they
 * must never change.
 */
public final class FrozenHash {
    private final IdentityHashMap<Frozen, Long> known = new IdentityHashMap<>(2);

    public static long of(@Nullable Object frozen) {
        return new FrozenHash().hash(frozen);
    }

    /** The hash of a value, remembering those of its parts for later calls. */
    public long hash(@Nullable Object frozen) {
        if (!(frozen instanceof Frozen value)) {
            return frozen == null ? 0 : ValueHash.of(frozen);
        }
        Long hash = known.get(value);
        if (hash == null) {
            hash = ofParts(value);
            if (value.mayBeShared) {
                known.put(value, hash);
            }
        }
        return hash;
    }

    private long ofParts(Frozen value) {
        Container container = value.form.kind() == Form.Kind.CONTAINER ? Container.named(value.form.type()) : null;
        boolean unordered = container != null && container.isUnordered();
        int together = container != null && container.isMap() ? 2 : 1;
        // A copy in another sort of list is the same list.
        long hash = Hashes.then(value.parts.length, container == null ? value.form.type() : "");
        for (int index = 0; index < value.parts.length; index += together) {
            long part = together == 1
                    ? hash(value.parts[index])
                    : Hashes.then(hash(value.parts[index]), hash(value.parts[index + 1]));
            hash = unordered ? hash + Hashes.then(0, part) : Hashes.then(hash, part);
        }
        return hash;
    }
}
