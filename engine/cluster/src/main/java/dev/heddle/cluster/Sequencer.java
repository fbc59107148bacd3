package dev.heddle.cluster;

import dev.heddle.cluster.Message.Request;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets each link's requests into a world in their order. It need not be stored: without it a link only has to repeat
 * itself once.
 */
final class Sequencer {
    private static final int MOST_LINKS = 10_000;

    private final Map<String, Long> nextByLink = new HashMap<>();

    /** Says whether all that came before a request has been let in or settled. */
    boolean admit(Request request, Marks marks) {
        long next = Math.max(nextByLink.getOrDefault(request.link(), 0L), request.oldestOpen());
        // A parcel does not know which of those before it are settled, but it is numbered as they are.
        boolean followsParcel = InputId.isWorld(request.link())
                && marks.find(new InputId(request.link(), request.position() - 1)) != null;
        if (request.position() > next && !followsParcel) {
            return false;
        }
        if (nextByLink.size() >= MOST_LINKS) {
            nextByLink.clear();
        }
        nextByLink.put(request.link(), Math.max(next, request.position() + 1));
        return true;
    }
}
