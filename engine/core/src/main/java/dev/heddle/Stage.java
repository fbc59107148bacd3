package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * A part of the frame. Its systems run, in parallel where they can, and then their commands are applied.
 *
 * <p>A frame runs {@link #FIRST}, {@link #PRE_UPDATE} and {@link #STATE_TRANSITION}; then any number of steps; then
 * {@link #UPDATE}, {@link #POST_UPDATE} and {@link #LAST}. A step runs {@link #BEFORE_FIXED_STEP}, the five fixed
 * stages, and {@link #AFTER_FIXED_STEP}. Stages are immutable values, equal when their names are. Any thread may hold
 * one.
 */
public final class Stage {
    /** Runs once, before the first frame. */
    public static final Stage STARTUP = new Stage("STARTUP");

    /** Starts each frame. The inbox is drained just before its systems run. */
    public static final Stage FIRST = new Stage("FIRST");

    /** Prepares the frame, for instance by reading input. */
    public static final Stage PRE_UPDATE = new Stage("PRE_UPDATE");

    /** The last stage before the frame's steps, where requested changes of state take effect. */
    public static final Stage STATE_TRANSITION = new Stage("STATE_TRANSITION");

    /** Starts each step. It reads the frame's clock, not the fixed one. */
    public static final Stage BEFORE_FIXED_STEP = new Stage("BEFORE_FIXED_STEP");

    /** The first fixed stage. */
    public static final Stage FIXED_FIRST = new Stage("FIXED_FIRST");

    /** The second fixed stage. */
    public static final Stage FIXED_PRE_UPDATE = new Stage("FIXED_PRE_UPDATE");

    /** The third fixed stage, and the place for rules that must not depend on the frame rate. */
    public static final Stage FIXED_UPDATE = new Stage("FIXED_UPDATE");

    /** The fourth fixed stage. */
    public static final Stage FIXED_POST_UPDATE = new Stage("FIXED_POST_UPDATE");

    /** The last fixed stage. */
    public static final Stage FIXED_LAST = new Stage("FIXED_LAST");

    /** Ends each step. It reads the frame's clock, not the fixed one. */
    public static final Stage AFTER_FIXED_STEP = new Stage("AFTER_FIXED_STEP");

    /** The place for work that is done once a frame. */
    public static final Stage UPDATE = new Stage("UPDATE");

    /** Sees what {@link #UPDATE} spawned, despawned, inserted and removed. */
    public static final Stage POST_UPDATE = new Stage("POST_UPDATE");

    /** Ends each frame, and runs once more when the app closes. */
    public static final Stage LAST = new Stage("LAST");

    private final String name;

    private Stage(String name) {
        this.name = name;
    }

    /**
     * A stage of your own, which the app's builder must place before or after another, or add on demand.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static Stage named(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A stage's name is blank; give it one that errors can show.");
        }
        return new Stage(name);
    }

    /** The name, which for a built-in stage is that of its constant. */
    public String name() {
        return name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Stage stage && stage.name.equals(name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
