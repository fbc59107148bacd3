package dev.heddle.inspector;

/** A request that cannot be met. The page shows its message. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(String message) {
        this(400, message);
    }

    Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
