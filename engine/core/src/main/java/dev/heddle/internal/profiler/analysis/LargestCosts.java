package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks the systems, observers and flushes by their measured time, and says what likely makes each slow. Nobody can
 * tell how fast the cured code would be, so the only saving that is named is a bound: all of that time.
 */
public final class LargestCosts {
    private static final double LEAST_SHARE = 0.01;
    private static final int MOST_LISTED = 10;

    private record Cost(String description, String advice, double saving, List<String> systems) implements Bottleneck {
        @Override
        public String toString() {
            return description;
        }
    }

    private final Measurements measured;

    private LargestCosts(Measurements measured) {
        this.measured = measured;
    }

    public static List<Bottleneck> of(Measurements measured) {
        LargestCosts costs = new LargestCosts(measured);
        return Stream.concat(
                        measured.costs().stream().map(costs::ofCode),
                        measured.stages().stream().map(costs::ofFlush))
                .filter(cost -> cost.saving() >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(cost -> -cost.saving()))
                .limit(MOST_LISTED)
                .toList();
    }

    /** A number of nanoseconds or bytes for one row, as in "0.4" or "1,250". */
    public static String perRow(double amount) {
        return amount < 100 ? String.format(Locale.ROOT, "%.1f", amount) : Words.number(Math.round(amount));
    }

    private Bottleneck ofCode(OwnCost cost) {
        Figures figures = cost.figures();
        String unit = cost.isObserver() ? "call" : figures.rows() > 0 ? "row" : "run";
        OptionalDouble bytes = figures.bytesPerRow();
        List<LikelyCauses.Cause> causes = LikelyCauses.of(cost, measured.conditions());
        return new Cost(
                (cost.isObserver() ? "The observer " : "") + Words.quote(figures.name()) + " takes "
                        + measured.aFrame((double) cost.usage().elapsed()) + ", at "
                        + (figures.nanosPerRow() < 100
                                ? perRow(figures.nanosPerRow()) + " ns"
                                : Words.time(figures.nanosPerRow()))
                        + (bytes.isPresent() ? " and " + perRow(bytes.getAsDouble()) + " bytes" : "")
                        + " a " + unit + ". " + inWords(causes),
                causes.isEmpty()
                        ? "Look at its own code with a sampling profiler, or run it less often."
                        : causes.stream().map(LikelyCauses.Cause::cure).collect(Collectors.joining(" ")),
                shareOf(cost.usage().elapsed()),
                List.of(figures.name()));
    }

    private static String inWords(List<LikelyCauses.Cause> causes) {
        return causes.isEmpty()
                ? "Nothing shows that it has left the fast path."
                : causes.stream()
                        .map(LikelyCauses.Cause::why)
                        .collect(Collectors.joining(
                                "; ", causes.size() == 1 ? "Likely cause: " : "Likely causes: ", "."));
    }

    private Bottleneck ofFlush(StageModel stage) {
        long nanos = stage.flush().nanos() - stage.flush().inObservers();
        long commands = stage.figures().commands();
        return new Cost(
                "Applying the commands of " + Words.plain(stage.figures().name()) + ", from "
                        + Words.quoteSome(stage.recorders()) + ", takes " + measured.aFrame((double) nanos)
                        + " without observers, at " + Words.time((double) nanos / Math.max(1, commands))
                        + " a command."
                        + (FlushAdvice.isMoving(stage)
                                ? " Likely cause: inserting or removing a component moves the entity to another table."
                                : ""),
                FlushAdvice.forCommands(stage),
                shareOf(nanos),
                stage.recorders());
    }

    private double shareOf(long nanos) {
        return Math.min(
                1, (double) nanos / Math.max(1, measured.frames().total().toNanos()));
    }
}
