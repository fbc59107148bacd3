package dev.heddle.internal.persist.replay;

import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.hash.Hashes;
import java.util.Set;

/**
 * Keeps the checksum in a hosted app's log what it was in the first release, so that the logs of that release still
 * replay. That is why core names types of the host module here: the names are part of the log's format.
 *
 * <p>That release saved nothing of these types but two empty records. Snapshots now hold them, so that a hosted app
 * goes on bit for bit, but the checksum still counts them as it did.
 *
 * <p>The format has one checksum, so new logs count them in this way too, and rely on it: a replay has no host, and
 * could not fill in the order of the nodes or their positions.
 */
final class HostBookkeeping {
    private static final Set<String> LEFT_OUT = Set.of(
            "dev.heddle.host.NodeRef",
            "dev.heddle.host.transform.Shadow",
            "dev.heddle.host.transform.Positions$Restored");
    private static final Set<String> COUNTED_AS_EMPTY =
            Set.of("dev.heddle.host.internal.NodeIndex", "dev.heddle.host.collision.Contacts");

    private HostBookkeeping() {}

    static boolean isLeftOut(String type) {
        return LEFT_OUT.contains(type);
    }

    static boolean countsAsEmpty(String type) {
        return COUNTED_AS_EMPTY.contains(type);
    }

    /** The hash of such a resource whose codec gives its nested record {@code Saved}, which has no fields. */
    static long hashOfEmpty(String type) {
        return Hashes.then(FrozenHash.start(type, 1), FrozenHash.start(type + "$Saved", 0));
    }
}
