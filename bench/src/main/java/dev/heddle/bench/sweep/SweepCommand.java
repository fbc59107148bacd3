package dev.heddle.bench.sweep;

import dev.heddle.bench.cli.Counts;
import dev.heddle.bench.cli.Words;
import dev.heddle.bench.models.Epidemic;
import dev.heddle.bench.models.Flocking;
import dev.heddle.bench.models.Schelling;
import dev.heddle.bench.models.WolfSheep;
import dev.heddle.experiment.Csv;
import dev.heddle.experiment.LinePlot;
import dev.heddle.experiment.Sweep;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs one of the classic models for each row of a CSV file. */
@Command(
        name = "sweep",
        description =
                "Runs an agent-based model for each row of parameters in a CSV file, and writes a row for each run.",
        sortOptions = false,
        footer = {
            "",
            "Columns of the parameters:",
            "  epidemic    agents, infected, r0",
            "  schelling   size, agents, radius, needed, steps",
            "  flocking    size, birds, sight, steps, simultaneous",
            "  wolf-sheep  size, sheep, wolves, regrowth, sheepBreed, wolvesBreed, steps",
            "The epidemic needs all three. The others take what is missing from their small",
            "size. A sweep that was killed goes on when you run the same command again."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:All runs finished.",
            "1:Some runs failed, and the file has the others.",
            "2:An option or a file is wrong."
        })
public final class SweepCommand implements Callable<Integer> {
    private static final int MOST_LINES = 8;

    @CommandLine.Parameters(paramLabel = "MODEL", description = "epidemic, schelling, flocking or wolf-sheep.")
    @SuppressWarnings("NullAway.Init")
    String model;

    @Option(
            names = "--params",
            paramLabel = "FILE",
            required = true,
            description = "A CSV file with a row for each set of parameters.")
    @SuppressWarnings("NullAway.Init")
    Path parametersFile;

    @Option(
            names = "--replicates",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "Runs for each row. Default: 1.")
    int replicates = 1;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Counts.Threads.class,
            description = "Runs at once. Default: one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--seed", paramLabel = "N", description = "The base seed. Default: 0.")
    long seed;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The CSV file to write.")
    @SuppressWarnings("NullAway.Init")
    Path out;

    @Option(
            names = "--plot",
            paramLabel = "FILE",
            description = "Draw the result against the parameter with the most values, as a PNG.")
    @Nullable
    Path plot;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        try {
            requireDistinctFiles();
            return switch (model.toLowerCase(Locale.ROOT)) {
                case "epidemic" ->
                    run(
                            Csv.read(parametersFile, Epidemic.Parameters.class),
                            rows -> Sweep.of(rows, Epidemic::new, Epidemic.Result.class, Epidemic::measure)
                                    .until(world -> Epidemic.infected(world) == 0),
                            "attack");
                case "schelling" ->
                    run(
                            Csv.read(parametersFile, Schelling.Parameters.SMALL),
                            rows -> Sweep.of(rows, Schelling::new, Schelling.Result.class, Schelling::measure)
                                    .steps(Schelling.Parameters::steps),
                            "happy");
                case "flocking" ->
                    run(
                            Csv.read(parametersFile, Flocking.Parameters.SMALL),
                            rows -> Sweep.of(rows, Flocking::new, Flocking.Result.class, Flocking::measure)
                                    .steps(Flocking.Parameters::steps),
                            "alignment");
                case "wolf-sheep" ->
                    run(
                            Csv.read(parametersFile, WolfSheep.Parameters.SMALL),
                            rows -> Sweep.of(rows, WolfSheep::new, WolfSheep.Result.class, WolfSheep::measure)
                                    .steps(WolfSheep.Parameters::steps),
                            "sheepLeft",
                            "wolvesLeft");
                default ->
                    throw new IllegalArgumentException(
                            "there is no model '" + model + "'; give epidemic, schelling, flocking or wolf-sheep.");
            };
        } catch (IOException | IllegalArgumentException wrong) {
            throw new ParameterException(
                    spec.commandLine(),
                    wrong instanceof AccessDeniedException
                            ? wrong.getMessage() + ": permission is denied."
                            : wrong.getMessage(),
                    wrong);
        }
    }

    private void requireDistinctFiles() throws IOException {
        Set<Path> seen = new HashSet<>();
        for (Path file : Stream.concat(Stream.of(parametersFile, out), Stream.ofNullable(plot))
                .toList()) {
            if (!seen.add(
                    Files.isRegularFile(file)
                            ? file.toRealPath()
                            : file.toAbsolutePath().normalize())) {
                throw new IOException(
                        file + " is given twice, and would be overwritten; give each option its own file.");
            }
        }
        if (plot != null
                && (Files.isDirectory(plot)
                        || !Files.isDirectory(plot.toAbsolutePath().resolveSibling(".")))) {
            throw new IOException("--plot " + plot
                    + " is a folder, or lies in one that does not exist; give a file in an existing folder.");
        }
    }

    private <P extends Record> int run(
            List<P> rows, Function<List<P>, Sweep<P>> sweep, String result, String... moreResults)
            throws IOException, InterruptedException {
        if (rows.isEmpty()) {
            throw new IOException(parametersFile + " has no row under its header; add one for each set of parameters.");
        }
        int failed = sweep.apply(rows)
                .replicates(replicates)
                .threads(threads)
                .seed(seed)
                .reportTo(spec.commandLine().getErr())
                .run(out)
                .size();
        int finished = rows.size() * replicates - failed;
        spec.commandLine()
                .getOut()
                .println("Wrote " + Words.count(finished, "run") + " to " + out
                        + (failed == 0 ? "." : "; " + failed + " failed."));
        if (plot != null && finished > 0) {
            // Without this, Java would try to reach whatever display the environment names.
            System.setProperty("java.awt.headless", "true");
            plotOf(rows, result, moreResults)
                    .title(model + ": mean and 5th to 95th percentile")
                    .writeTo(plot);
            spec.commandLine().getOut().println("Wrote the plot to " + plot + ".");
        }
        return failed == 0 ? 0 : 1;
    }

    /**
     * The parameter with the most values is on the x axis, or the last of several such. A second one with few values
     * splits the lines.
     */
    private LinePlot plotOf(List<? extends Record> rows, String result, String... moreResults) {
        List<RecordComponent> fields =
                new ArrayList<>(List.of(rows.get(0).getClass().getRecordComponents()));
        fields.sort(Comparator.comparingLong(field -> countOfValues(field, rows)));
        Collections.reverse(fields);
        RecordComponent x = fields.stream()
                .filter(field -> field.getType() != boolean.class)
                .findFirst()
                .orElseThrow();
        fields.remove(x);
        LinePlot lines = LinePlot.of(out, x.getName(), result, moreResults);
        long groups = countOfValues(fields.get(0), rows);
        return groups > 1 && groups * (1 + moreResults.length) <= MOST_LINES
                ? lines.splitBy(fields.get(0).getName())
                : lines;
    }

    private static long countOfValues(RecordComponent field, List<? extends Record> rows) {
        Set<Object> values = new HashSet<>();
        try {
            for (Record row : rows) {
                values.add(field.getAccessor().invoke(row));
            }
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("The models' parameters are public", impossible);
        }
        return values.size();
    }
}
