package dev.heddle.model;

/** What generated code throws on purpose. Thousands are thrown, so it has no stack trace. */
final class PlannedFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PlannedFailure() {
        super(null, null, false, false);
    }
}
