package dev.heddle.bench.scale;

import dev.heddle.bench.cli.Counts;
import dev.heddle.bench.cli.Machine;
import dev.heddle.bench.cli.MarkdownTable;
import dev.heddle.bench.cli.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Measures each workload at each thread count, and prints their table. */
@Command(
        name = "scale",
        description =
                "Measures how four kinds of frame gain from more threads, beside plain threads, and checks that each ends in the same world.",
        sortOptions = false,
        footer = {
            "",
            "'Plain threads' is what the machine allows: as many threads each run a copy of",
            "the one-thread app. 'Serial share' is the part of a frame's work, as the",
            "profiler measured it, that no number of threads could share."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The checksums match.",
            "1:The checksums differ.",
            "2:An option is wrong, or the plot cannot be written."
        })
public final class ScaleCommand implements Callable<Integer> {
    /** Measures one line of the table. */
    interface Measuring {
        Result measure(Trial trial, Workload workload, int threads);
    }

    private static final int CHECKSUMS_DIFFER = 1;

    @Option(names = "--quick", description = "Fewer and shorter rounds, for rougher figures.")
    boolean quick;

    @Option(
            names = "--threads",
            paramLabel = "LIST",
            converter = Counts.ThreadList.class,
            description = "Thread counts, separated by commas. Default: 1, 2, 4 and so on, up to the number of cores.")
    @Nullable
    Counts threads;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw the speed-ups as a PNG.")
    @Nullable
    Path plotFile;

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli injects it.
    CommandSpec spec;

    private final Measuring measuring;
    private final int cores;

    public ScaleCommand() {
        this(Trial::run, Runtime.getRuntime().availableProcessors());
    }

    ScaleCommand(Measuring measuring, int cores) {
        this.measuring = measuring;
        this.cores = cores;
    }

    @Override
    public Integer call() {
        requirePlaceForPlot();
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Trial trial = quick ? new Trial(8, 7, 10, cores) : new Trial(10, 21, 20, cores);
        List<Result> results = new ArrayList<>();
        for (Workload workload : Workload.values()) {
            for (int count : threadCounts()) {
                err.println("measuring " + workload.title + " on " + Words.count(count, "thread"));
                err.flush();
                results.add(measuring.measure(trial, workload, count));
            }
        }
        out.printf("%s; medians of %d rounds.%n%n", Machine.describe(), trial.rounds());
        tableOf(results).print(out);
        boolean plotted = plot(results, err);
        if (!results.stream().allMatch(Result::agrees)) {
            err.println(
                    "error: some checksums differ from those of one thread. That is a fault in Heddle; please report it.");
            err.flush();
            return CHECKSUMS_DIFFER;
        }
        return plotted ? ExitCode.OK : ExitCode.USAGE;
    }

    private List<Integer> threadCounts() {
        return threads != null
                ? threads.values()
                : IntStream.concat(
                                IntStream.iterate(1, count -> count < cores, count -> 2 * count), IntStream.of(cores))
                        .boxed()
                        .toList();
    }

    private void requirePlaceForPlot() {
        Path folder = plotFile == null ? null : plotFile.toAbsolutePath().getParent();
        if (plotFile != null && (folder == null || !Files.isDirectory(folder) || Files.isDirectory(plotFile))) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--plot " + plotFile + " cannot be written; give the name of a file in a folder that exists.");
        }
    }

    private static MarkdownTable tableOf(List<Result> results) {
        MarkdownTable table = new MarkdownTable(
                "Workload", "Threads", "Frame", "Speed-up", "Plain threads", "Serial share", "Checksum");
        for (Result result : results) {
            table.add(
                    result.workload().title,
                    String.valueOf(result.threads()),
                    String.format(Locale.ROOT, "%.2f ms", result.frameNanos() / 1e6),
                    String.format(Locale.ROOT, "%.2f", result.speedUp()),
                    String.format(Locale.ROOT, "%.2f", result.onPlainThreads()),
                    String.format(Locale.ROOT, "%.1f%%", 100 * result.serialShare()),
                    result.agrees() ? "same" : "DIFFERS");
        }
        return table;
    }

    private boolean plot(List<Result> results, PrintWriter err) {
        if (plotFile == null) {
            return true;
        }
        System.setProperty("java.awt.headless", "true");
        try {
            Plot.write(results, Machine.describe(), plotFile);
            return true;
        } catch (IOException unwritable) {
            err.println("error: --plot " + plotFile + " was not written: " + unwritable.getMessage()
                    + ". Give another file.");
        } catch (RuntimeException | LinkageError | InternalError noFonts) {
            err.println("error: --plot " + plotFile + " was not drawn: " + noFonts
                    + ". Java needs fontconfig and a font for its text.");
        }
        err.flush();
        return false;
    }
}
