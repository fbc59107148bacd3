package dev.heddle.internal.world;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a failure does to the app: it goes to the handler, or it stops the app. All but {@link #wouldStop} is
 * for the holder of the claim.
 */
public final class Failures {
    private final @Nullable Consumer<SystemFailure> handler;
    private final Claim claim;
    private @Nullable Stage stage;
    private long frame;
    private @Nullable SystemFailure fatal;

    Failures(@Nullable Consumer<SystemFailure> handler, Claim claim) {
        this.handler = handler;
        this.claim = claim;
    }

    /** Says where the app is, for the next failure's description. */
    public void nowIn(@Nullable Stage newStage, long newFrame) {
        stage = newStage;
        frame = newFrame;
    }

    public @Nullable Stage stage() {
        return stage;
    }

    long frame() {
        return frame;
    }

    public boolean wouldStop(Throwable thrown) {
        return handler == null || thrown instanceof Error || thrown == fatal;
    }

    /** Returns only if the app goes on. */
    public void report(String system, Throwable thrown) {
        note(system, thrown);
        rethrowFatal();
    }

    /** Hands a failure to the handler, or stops the app, without throwing. */
    public void note(String system, Throwable thrown) {
        if (handler == null || wouldStop(thrown) || fatal != null) {
            stop(system, thrown);
            return;
        }
        SystemFailure failure = describe(system, thrown);
        try {
            handler.accept(failure);
        } catch (Throwable fromHandler) {
            if (fromHandler != failure) {
                failure.addSuppressed(fromHandler);
            }
            stopWith(failure);
        }
    }

    /** Stops the app whatever the handler. The first failure stands, and later ones are attached to it. */
    public void stop(String system, Throwable thrown) {
        if (fatal == null) {
            stopWith(describe(system, thrown));
        } else if (thrown != fatal) {
            fatal.addSuppressed(describe(system, thrown));
        }
    }

    private void stopWith(SystemFailure failure) {
        fatal = failure;
        claim.requestErrand();
    }

    private SystemFailure describe(String system, Throwable thrown) {
        return new SystemFailure(system, stage, frame, thrown);
    }

    /** Lets a restored app go on. */
    public void forget() {
        fatal = null;
    }

    /** What stopped the app, if anything has. */
    public @Nullable SystemFailure fatal() {
        return fatal;
    }

    /** Throws what stopped the app, in case user code caught it on its way out. */
    public void rethrowFatal() {
        if (fatal != null) {
            throw fatal;
        }
    }

    public void requireNone(String refused) {
        if (fatal != null) {
            throw new IllegalStateException(
                    "The app has failed, so it " + refused + ". It can still be inspected, restored and"
                            + " closed; the builder's onFailure keeps an app going.",
                    fatal);
        }
    }
}
