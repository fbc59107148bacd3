package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import java.util.List;

/**
 * The one implementation of {@link Bottleneck}.
 *
 * @param cause a sentence on what it is
 * @param without how the next begins, as in "Without that edge"
 */
record Finding(String cause, String without, String advice, double saving, List<String> systems) implements Bottleneck {
    @Override
    public String description() {
        return cause + " " + without + " the frame is " + Words.percent(saving) + " shorter.";
    }

    @Override
    public String toString() {
        return description();
    }
}
