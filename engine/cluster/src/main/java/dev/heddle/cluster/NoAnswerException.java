package dev.heddle.cluster;

/** Fails the future of a question that was not answered. Any thread may use it. */
public final class NoAnswerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Delivery.Status status;

    NoAnswerException(Delivery delivery) {
        super(delivery.reason());
        status = delivery.status();
    }

    /** {@code REJECTED} if the question itself failed. After any other, it may be asked again. */
    public Delivery.Status status() {
        return status;
    }
}
