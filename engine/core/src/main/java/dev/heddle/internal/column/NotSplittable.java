package dev.heddle.internal.column;

/** A record must be stored by reference. The message completes "because ...". */
final class NotSplittable extends Exception {
    private static final long serialVersionUID = 1L;

    NotSplittable(String reason) {
        super(reason, null, false, false);
    }
}
