package dev.heddle.internal.persist.replay;

import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.hash.Hashes;
import java.util.Set;

/**
 * The types in which the host module keeps track of its nodes, and how a log's checksum counts them.
 *
 * <p>The first release saved nothing of them but two empty records. Snapshots now hold them, so that a hosted app goes
 * on bit for bit, but the checksum still counts them as it did: the logs of that release must agree, and a replay,
 * which has no host, could not fill them in alike.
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
