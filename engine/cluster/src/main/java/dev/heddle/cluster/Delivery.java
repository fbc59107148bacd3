package dev.heddle.cluster;

/**
 * What became of an input. It is immutable, so any thread may use it. It may gain components, so do not match it with a
 * record pattern.
 *
 * @param status whether the input was applied
 * @param reason a sentence that says why not, or an empty one if it was
 */
public record Delivery(Status status, String reason) {
    /**
     * Whether an input was applied. "Not sent" speaks of this attempt, and not of an earlier one under the same number.
     * Any thread may use it.
     */
    public enum Status {
        /** It was applied once and is in the journal, so it outlasts any failover. */
        ACKNOWLEDGED,
        /** The world could not decode it, or threw while applying it. The world is as if it had never come. */
        REJECTED,
        /** It was not sent, because too many inputs are waiting. Slow down and send it again. */
        FULL,
        /**
         * It was not sent, because the world cannot commit, as when the database is slow or absent. Send it again
         * later.
         */
        UNAVAILABLE,
        /** It was not sent, because the node is stopping. Send it through another. */
        CLOSED,
        /**
         * No answer came in time. It may have been applied, or may yet be, but not twice. Only a numbered input is safe
         * to send again.
         */
        UNKNOWN
    }

    /** Whether the input was applied, and is in the journal. */
    public boolean isAcknowledged() {
        return status == Status.ACKNOWLEDGED;
    }
}
