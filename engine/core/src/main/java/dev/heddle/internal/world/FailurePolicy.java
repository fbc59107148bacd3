package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.internal.run.Fault;
import dev.heddle.internal.run.RunContext;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a failure does to the app: it goes to the handler, or it stops the app. All but {@link #wouldStop} is
 * for the holder of the driver lock.
 *
 * <p>Stopping the app allocates nothing, because the failure may be that the heap is full. The {@link SystemFailure}
 * that describes it is made when somebody first asks, and again later if that ran out of memory.
 */
public final class FailurePolicy {
    /** Who is named for an error in the engine's own steps. */
    public static final String ENGINE = "scheduler";

    /**
     * What stopped the app, if anything has. The engine assigns it directly after an error that nothing else caught,
     * when the stack may have no room for a call.
     */
    public @Nullable Throwable cause;

    private final @Nullable Consumer<SystemFailure> handler;
    private final DriverLock lock;
    private @Nullable Stage stage;
    private long frame;
    private String culprit = ENGINE;
    private @Nullable SystemFailure fatal;

    FailurePolicy(@Nullable Consumer<SystemFailure> handler, DriverLock lock) {
        this.handler = handler;
        this.lock = lock;
    }

    /** Says where the app is, for the next failure's description. An app that has stopped stays where it was. */
    public void nowIn(@Nullable Stage newStage, long newFrame) {
        if (cause == null) {
            stage = newStage;
            frame = newFrame;
        }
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
        note(system, thrown, null, null);
        rethrowFatal();
    }

    /**
     * Notes the rows and messages that a run has skipped, and then its own failure, if it had one.
     *
     * @param event what an observer was run for
     */
    public void noteRun(RunContext context, @Nullable Throwable thrown, @Nullable Object event) {
        String name = context.name();
        if (context.faults().hasSkippedAny()) {
            for (Fault skipped : context.faults().takeSkipped()) {
                note(name, skipped.thrown(), skipped, event);
            }
        }
        if (thrown != null) {
            note(name, thrown, context.faults().faultOf(thrown), event);
        }
    }

    private void note(String system, Throwable thrown, @Nullable Fault fault, @Nullable Object event) {
        if (handler == null || wouldStop(thrown) || cause != null) {
            stop(system, thrown, fault, event);
            return;
        }
        SystemFailure failure = describe(system, thrown, fault, event);
        try {
            handler.accept(failure);
        } catch (Throwable fromHandler) {
            cause = thrown;
            fatal = failure;
            lock.requestDeferredWork();
            if (fromHandler != failure) {
                failure.addSuppressed(fromHandler);
            }
        }
    }

    /** Stops the app whatever the handler. The first failure stands, and later ones are attached to it. */
    public void stop(Throwable inTheEngine) {
        stop(ENGINE, inTheEngine, null, null);
    }

    private void stop(String system, Throwable thrown, @Nullable Fault fault, @Nullable Object event) {
        if (cause == null) {
            cause = thrown;
            culprit = system;
            lock.requestDeferredWork();
            fatal = describe(system, thrown, fault, event);
        } else if (thrown != fatal) {
            requireNonNull(fatal()).addSuppressed(describe(system, thrown, fault, event));
        }
    }

    private SystemFailure describe(String system, Throwable thrown, @Nullable Fault fault, @Nullable Object event) {
        Entity entity = fault != null && fault.entity() != null ? fault.entity() : entityOf(event);
        Object input = fault != null && fault.message() != null ? fault.message() : event;
        return new SystemFailure(system, stage, frame, entity, input, thrown);
    }

    private static @Nullable Entity entityOf(@Nullable Object event) {
        if (event instanceof Added<?> added) {
            return added.entity();
        }
        if (event instanceof Replaced<?> replaced) {
            return replaced.entity();
        }
        return event instanceof Removed<?> removed ? removed.entity() : null;
    }

    /** Lets a restored app go on. */
    public void forget() {
        cause = null;
        fatal = null;
        culprit = ENGINE;
    }

    public boolean hasStopped() {
        return cause != null;
    }

    /** What stopped the app, if anything has. */
    public @Nullable SystemFailure fatal() {
        if (fatal == null && cause != null) {
            fatal = describe(culprit, cause, null, null);
        }
        return fatal;
    }

    /** Throws what stopped the app, in case user code caught it on its way out. */
    public void rethrowFatal() {
        if (cause != null) {
            throw requireNonNull(fatal());
        }
    }

    public void requireNone(String refused) {
        if (cause != null) {
            throw new IllegalStateException(
                    "The app has failed, so it " + refused + ". It can still be inspected, restored and"
                            + " closed; the builder's onFailure keeps an app going.",
                    fatal());
        }
    }
}
