package dev.heddle;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A system, condition, observer or command threw. The cause is what it threw. Any thread may hold one. */
public final class SystemFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_INPUT = 200;

    private final String system;

    private final @Nullable String stage;
    private final transient @Nullable Entity entity;
    private final transient @Nullable Object input;
    private final long frame;

    /** Describes a failure. Heddle makes these; a test of a failure handler may too. */
    public SystemFailure(String system, @Nullable Stage stage, long frame, Throwable cause) {
        this(system, stage, frame, null, null, cause);
    }

    /** Describes a failure on an entity, on a message or event, or on both. */
    public SystemFailure(
            String system,
            @Nullable Stage stage,
            long frame,
            @Nullable Entity entity,
            @Nullable Object input,
            Throwable cause) {
        super(
                "'" + system + "' failed " + (stage == null ? "between stages, at" : "in " + stage + " of") + " frame "
                        + frame
                        + (entity == null ? "" : ", on " + entity)
                        + (input == null ? "" : ", on " + excerptOf(input))
                        + ": " + textOf(requireNonNull(cause, "The cause is null.")),
                cause);
        this.entity = entity;
        this.input = input;
        this.system = requireNonNull(system, "The name is null.");
        this.stage = stage == null ? null : stage.name();
        this.frame = frame;
    }

    /** It may have come from a network, so it can neither fill a log nor forge a line in one. */
    private static String excerptOf(Object input) {
        String text = textOf(input);
        return (text.length() > LONGEST_INPUT ? text.substring(0, LONGEST_INPUT) + "..." : text)
                .replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
    }

    /** A value that has made a system throw may do the same to its own {@code toString}. */
    private static String textOf(Object value) {
        try {
            return String.valueOf(value.toString());
        } catch (RuntimeException | StackOverflowError alsoBroken) {
            return value.getClass().getName();
        }
    }

    /**
     * The entity whose row threw in {@link Query#forEach}, {@link Query#parallelForEach} or
     * {@link Query#parallelCollect}, or else the one that a lifecycle observer was run for. Of nested loops the
     * outermost counts. It is null otherwise, also for a {@code for} loop, whose body Heddle does not call.
     */
    public @Nullable Entity entity() {
        return entity;
    }

    /**
     * The message that threw in {@link MessageReader#forEach}, or else the event that an observer was run for, or else
     * null.
     */
    public @Nullable Object input() {
        return input;
    }

    /**
     * The name of the system or observer that threw, or that owns the condition or recorded the command. It is
     * {@code "inbox"} for what was sent, {@code "world"} for commands recorded outside any system,
     * {@code "afterEachStage"} or {@code "afterRestore"} for such a listener, and {@code "scheduler"} for an error in
     * the engine's own steps.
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
