package dev.heddle.bench.footprint;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Measures what no peer is needed for, and prints it as one table. */
@Command(
        name = "footprint",
        description =
                "Measures allocation, heap, growth, build time, startup, class definition and many worlds, each against its target. Growth needs 3 GiB of free memory.",
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The table was printed, whether or not the targets were met.",
            "1:A measurement failed.",
            "2:An option is wrong."
        })
public final class FootprintCommand implements Callable<Integer> {
    @Option(names = "--quick", description = "Use one JVM for each timing, instead of several.")
    boolean quick;

    @Parameters(paramLabel = "PART", description = "What to measure: ${COMPLETION-CANDIDATES}. The default is all.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli injects it.
    CommandSpec spec;

    public FootprintCommand() {}

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        List<Figure> figures = new ArrayList<>();
        for (Part part : parts) {
            spec.commandLine().getErr().println("measuring " + part);
            figures.addAll(measure(part));
        }
        PrintWriter out = spec.commandLine().getOut();
        Figure.table(figures).forEach(out::println);
        out.flush();
        return ExitCode.OK;
    }

    private List<Figure> measure(Part part) throws IOException, InterruptedException, RunnerException {
        return switch (part) {
            case ALLOCATION -> ProbeFigures.allocation();
            case HEAP -> ProbeFigures.heap();
            case GROWTH -> JmhFigures.growth(quick);
            case BUILD -> JmhFigures.build(quick);
            case STARTUP -> ProbeFigures.startup(quick);
            case CLASSES -> ProbeFigures.classes();
            case WORLDS ->
                Stream.concat(ProbeFigures.idleWorlds().stream(), JmhFigures.ticks(quick).stream())
                        .toList();
        };
    }
}
