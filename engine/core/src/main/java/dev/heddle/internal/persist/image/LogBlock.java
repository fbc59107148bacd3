package dev.heddle.internal.persist.image;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of an input log, which is written and read whole or not at all. */
public sealed interface LogBlock {
    /** The state from which the frames after it go on. */
    record State(Image image) implements LogBlock {}

    /** All that came into an app up to the end of one frame, in order. */
    record Frame(List<Input> inputs) implements LogBlock {}

    /**
     * One thing that came in. Its kind says what the rest means.
     *
     * @param values frozen
     */
    record Input(String kind, List<Long> numbers, List<@Nullable Object> values) {}
}
