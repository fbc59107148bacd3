package dev.heddle.internal.profiler.report;

import dev.heddle.internal.plan.Node;
import dev.heddle.internal.profiler.analysis.Bottlenecks;
import dev.heddle.internal.profiler.analysis.Conclusion;
import dev.heddle.internal.profiler.analysis.LargestCosts;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.analysis.StageModel;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Figures;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A profile for a terminal: the explanation first, and then the figures. */
final class ProfileText {
    private final Measurements measured;
    private final StringBuilder text = new StringBuilder();

    private ProfileText(Measurements measured) {
        this.measured = measured;
    }

    static String of(Measurements measured) {
        ProfileText writer = new ProfileText(measured);
        Conclusion.of(measured, Runtime.getRuntime().availableProcessors()).forEach(writer::line);
        if (measured.frames().runs() > 0) {
            writer.largestCosts();
            writer.bottlenecks();
            writer.overview();
            writer.table();
        }
        return writer.text.toString();
    }

    private void largestCosts() {
        line("\nThe largest costs (measured)");
        ranking(LargestCosts.of(measured));
    }

    private void bottlenecks() {
        line("\nWhat holds it back on " + measured.explainedCores() + " cores (predicted)");
        ranking(Bottlenecks.of(measured, measured.explainedCores()));
    }

    private void ranking(List<Bottleneck> found) {
        for (int index = 0; index < found.size(); index++) {
            Bottleneck next = found.get(index);
            line(String.format(Locale.ROOT, "%3d. %s\n     %s", index + 1, next.description(), next.advice()));
        }
        if (found.isEmpty()) {
            line("     Nothing that is worth 1% of the frame.");
        }
    }

    private void overview() {
        line("\nPredicted speed-up: "
                + joined(
                        Measurements.CORE_COUNTS.stream(),
                        cores -> Words.times(measured.predictedSpeedUp(cores)) + " on " + cores)
                + " cores");
        line("Utilisation: "
                + joined(
                        IntStream.range(0, measured.threads()).boxed(),
                        lane -> Measurements.nameOfLane(lane) + " "
                                + Words.percent(measured.utilisation().get(lane))));
        line("Inbox: at most " + Words.count(measured.inbox().maxDepth(), "send") + " waiting, "
                + Words.count((double) measured.inbox().refusals(), "refusal"));
        line("\nCritical paths");
        for (StageModel stage : measured.stages()) {
            List<Node> path = stage.criticalPath();
            if (!path.isEmpty()) {
                line("  " + Words.plain(stage.figures().name()) + ": "
                        + path.stream()
                                .map(system -> Words.quote(system.name()))
                                .collect(Collectors.joining(" -> ")));
            }
        }
    }

    private void table() {
        line("");
        row(column -> column.title().toLowerCase(Locale.ROOT), "(counts and flush are totals)");
        row(measured.frames(), "");
        row(measured.drains(), "  ");
        for (Figures stage : measured.frames().parts()) {
            if (stage.runs() > 0) {
                row(stage, "  ");
                stage.parts().forEach(system -> row(system, "    "));
            }
        }
        measured.observers().forEach(observer -> row(observer, "  observer "));
    }

    private void row(Figures figures, String indent) {
        row(column -> column.textOf(figures), indent + Words.plain(figures.name()));
    }

    private void row(Function<TableSection.Column, String> cell, String label) {
        Stream<String> cells = TableSection.COLUMNS.stream().skip(1).map(cell);
        Object[] row = Stream.concat(cells, Stream.of(label)).toArray();
        line(String.format(Locale.ROOT, "%9s %9s %9s %10s %10s%14s %9s %10s %12s %9s  %s", row));
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private static String joined(Stream<Integer> numbers, Function<Integer, String> words) {
        return numbers.map(words).collect(Collectors.joining(", "));
    }
}
