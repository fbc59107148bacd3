package dev.heddle.internal.schema;

/** A record cannot be kept as its fields alone. The message completes "because ...". */
public final class NotSplittable extends Exception {
    private static final long serialVersionUID = 1L;

    public NotSplittable(String reason) {
        super(reason, null, false, false);
    }
}
