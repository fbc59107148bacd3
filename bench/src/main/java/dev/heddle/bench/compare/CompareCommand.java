package dev.heddle.bench.compare;

import static java.util.stream.Collectors.joining;

import dev.heddle.bench.cli.Machine;
import dev.heddle.bench.cli.MarkdownTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Measures the chosen rows, and prints their table. */
@Command(
        name = "compare",
        description = "Runs JMH on Heddle, Artemis-odb, Dominion and Ashley, and prints a table of ratios and targets.",
        sortOptions = false,
        footer = {
            "",
            "A 'speed' ratio is how many times faster Heddle is. A 'time' ratio is how many",
            "times longer it takes. 'Against' names the fastest rival; 'Others' has the rest."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every answer was right, whether or not the targets were met.",
            "1:A benchmark gave a wrong answer, or could not run.",
            "2:An option or a filter is wrong."
        })
public final class CompareCommand implements Callable<Integer> {
    private static final int FAILED = 1;
    private static final int DEFAULT_ROUNDS = 5;

    @Parameters(
            paramLabel = "FILTER",
            description = "Whole words of the rows' names, such as spawn or move-10k. Default: all rows.")
    List<String> filters = new ArrayList<>();

    @Option(names = "--quick", description = "Short iterations, and one round. It takes a few minutes.")
    boolean quick;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Forks of each benchmark. Default: " + DEFAULT_ROUNDS + ", or 1 with --quick.")
    @Nullable
    Integer rounds;

    @Option(names = "--list", description = "Print the rows and their targets, and run nothing.")
    boolean list;

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli injects it.
    CommandSpec spec;

    private final Harness harness;

    /** The command that runs JMH. */
    public CompareCommand() {
        this(new JmhHarness());
    }

    CompareCommand(Harness harness) {
        this.harness = harness;
    }

    @Override
    public Integer call() {
        Rounds plan = new Rounds(harness, roundCount(), quick);
        List<Comparison> rows = chosenRows();
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        if (list) {
            listing(rows).print(out);
            return ExitCode.OK;
        }
        Timings timings = plan.measure(rows, err);
        out.printf("%s; %s.%n%n", Machine.describe(), plan.describe());
        results(rows, timings).print(out);
        timings.failures().forEach((benchmark, reason) -> err.println("error: " + benchmark + " failed: " + reason));
        err.flush();
        return timings.failures().isEmpty() ? ExitCode.OK : FAILED;
    }

    private int roundCount() {
        if (rounds == null) {
            return quick ? 1 : DEFAULT_ROUNDS;
        }
        if (rounds < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds is " + rounds + "; give 1 or more.");
        }
        return rounds;
    }

    private List<Comparison> chosenRows() {
        List<Comparison> all = Catalog.rows();
        for (String filter : filters) {
            if (all.stream().noneMatch(row -> row.matches(filter))) {
                String names = all.stream().map(Comparison::name).collect(joining(", "));
                throw new ParameterException(
                        spec.commandLine(),
                        "'" + filter + "' picks no row. Give whole words of these names: " + names + ".");
            }
        }
        return all.stream()
                .filter(row -> filters.isEmpty() || filters.stream().anyMatch(row::matches))
                .toList();
    }

    private static MarkdownTable listing(List<Comparison> rows) {
        MarkdownTable table = new MarkdownTable("Row", "Work", "Target");
        rows.forEach(row -> table.add(row.name(), row.work(), row.target().describe()));
        return table;
    }

    private static MarkdownTable results(List<Comparison> rows, Timings timings) {
        MarkdownTable table = new MarkdownTable(
                "Row", "Work", "Heddle", "Against", "Its figure", "Ratio", "Target", "Result", "Others");
        for (Comparison row : rows) {
            Target target = row.target();
            timings.judge(row.contest())
                    .ifPresentOrElse(
                            result -> table.add(
                                    row.name(),
                                    row.work(),
                                    result.heddle(),
                                    result.rival(),
                                    result.rivalFigure(),
                                    target.ratio(result),
                                    target.describe(),
                                    target.verdict(result),
                                    result.others()),
                            () -> table.add(row.name(), row.work(), "", "", "", "", target.describe(), "FAILED", ""));
        }
        return table;
    }
}
