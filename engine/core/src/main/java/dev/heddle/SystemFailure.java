package dev.heddle;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A system, condition, observer or command threw. The cause is what it threw. Any thread may hold one. */
public final class SystemFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String system;
    private final @Nullable String stage;
    private final long frame;

    /** Describes a failure. Heddle makes these; a test of a failure handler may too. */
    public SystemFailure(String system, @Nullable Stage stage, long frame, Throwable cause) {
        super(
                "'" + system + "' failed " + (stage == null ? "between stages, at" : "in " + stage + " of") + " frame "
                        + frame + ": " + cause,
                requireNonNull(cause, "The cause is null."));
        this.system = requireNonNull(system, "The name is null.");
        this.stage = stage == null ? null : stage.name();
        this.frame = frame;
    }

    /**
     * The name of the system or observer that threw, or that owns the condition or recorded the command. It is
     * {@code "inbox"} for what was sent, {@code "world"} for commands recorded outside any system,
     * {@code "afterEachStage"} for such a listener, and {@code "scheduler"} for a fault between systems.
     */
    public String system() {
        return system;
    }

    /** The stage that was running, or null if {@link World} was being used between driving calls. */
    public @Nullable Stage stage() {
        return stage == null ? null : Stage.named(stage);
    }

    /** The number of the latest frame to begin, counted from 1. It is 0 up to the end of {@link Stage#STARTUP}. */
    public long frame() {
        return frame;
    }
}
