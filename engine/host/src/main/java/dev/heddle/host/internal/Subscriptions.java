package dev.heddle.host.internal;

/**
 * The resource that ends what the host was asked to report, for an app that has failed and so runs no system when it
 * closes.
 */
public final class Subscriptions {
    // Keeps checksums from walking into the host.
    private final transient Runnable ending;

    public Subscriptions(Runnable ending) {
        this.ending = ending;
    }

    public void end() {
        ending.run();
    }
}
