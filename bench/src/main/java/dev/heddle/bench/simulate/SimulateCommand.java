package dev.heddle.bench.simulate;

import dev.heddle.SystemFailure;
import dev.heddle.app.App;
import dev.heddle.bench.cli.Counts;
import dev.heddle.bench.cli.Words;
import dev.heddle.bench.ecosystem.Ecosystem;
import dev.heddle.inspector.Inspector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the ecosystem once for each thread count, and compares the results. */
@Command(
        name = "simulate",
        description =
                "Runs an ecosystem of prey and predators at each thread count, times it, and checks that every run ends in the same world.",
        sortOptions = false,
        sortSynopsis = false,
        showDefaultValues = true,
        footer = {
            "",
            "With --report or --trace, every run is profiled. The files come from the run",
            "with the most threads that the cores can hold, or else with the fewest."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The checksums match.",
            "1:The checksums differ.",
            "2:An option is wrong, the heap is too small, or a file cannot be written."
        })
public final class SimulateCommand implements Callable<Integer> {
    private static final int CHECKSUMS_DIFFER = 1;

    /** Beyond this, a float is too coarse for a position. */
    private static final int MAX_ENTITIES = 100_000_000;

    /** Leaves room for the population to grow, and for the columns to be copied when it does. */
    private static final long HEAP_BYTES_PER_ENTITY = 300;

    private static final Duration INSPECTED_PERIOD = Duration.ofSeconds(1).dividedBy(30);

    private static final Workload WARM_UP = new Workload(5_000, 300, 0);

    @Option(
            names = "--entities",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "Animals at the start. The world's area grows with it.")
    int entities = 20_000;

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "Frames to time in each run.")
    int frames = 250;

    @Option(
            names = "--threads",
            paramLabel = "LIST",
            converter = Counts.ThreadList.class,
            description = "Thread counts, separated by commas. Speed-up is against the first.")
    Counts threads = new Counts(List.of(1, 2, 4));

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the random numbers.")
    long seed = 1;

    @Option(names = "--report", paramLabel = "FILE", description = "Write the profiler's report, as one HTML page.")
    @Nullable
    Path reportFile;

    @Option(names = "--trace", paramLabel = "FILE", description = "Write a Chrome trace, which Perfetto opens.")
    @Nullable
    Path traceFile;

    @Option(names = "--picture", paramLabel = "FILE", description = "Write a PNG of the final world.")
    @Nullable
    Path pictureFile;

    @Option(
            names = "--inspect",
            paramLabel = "PORT",
            description =
                    "Instead of timing it, run it at 30 frames a second until stopped, with an inspector on this port of loopback. 0 takes a free port.")
    @Nullable
    Integer inspectorPort;

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli injects it.
    CommandSpec spec;

    private final Runner runner;
    private final long heapBytes;
    private final int cores;

    public SimulateCommand() {
        this(
                new TimedRunner(),
                Runtime.getRuntime().maxMemory(),
                Runtime.getRuntime().availableProcessors());
    }

    SimulateCommand(Runner runner, long heapBytes, int cores) {
        this.runner = runner;
        this.heapBytes = heapBytes;
        this.cores = cores;
    }

    @Override
    public Integer call() {
        requireRoom();
        if (inspectorPort != null) {
            return inspect(inspectorPort);
        }
        OutputFiles files = writableFiles();
        Workload workload = new Workload(entities, frames, seed);
        int featured = threads.values().indexOf(threads.highestWithin(cores));
        List<Measurement> runs = measure(workload, files, featured);
        Report report = new Report(workload, cores, runs, runs.get(featured));
        report.printTo(spec.commandLine().getOut());
        boolean written = files.write(
                report.featured(),
                spec.commandLine().getOut(),
                spec.commandLine().getErr());
        if (!report.checksumsMatch()) {
            return CHECKSUMS_DIFFER;
        }
        return written ? ExitCode.OK : ExitCode.USAGE;
    }

    private int inspect(int port) {
        if (port < 0 || port > 65_535) {
            throw refusal("--inspect is " + port + "; give a port from 0 to 65535.");
        }
        for (String option : List.of("--frames", "--report", "--trace", "--picture")) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw refusal("--inspect runs until it is stopped, so it cannot take " + option + ". Leave one out.");
            }
        }
        try (Ecosystem ecosystem =
                        Ecosystem.start(App.builder().threads(threads.highestWithin(cores)), entities, seed);
                Inspector inspector =
                        ecosystem.inspector().listenOn("127.0.0.1:" + port).start()) {
            spec.commandLine().getOut().printf("Open %s%nPress Ctrl-C to stop.%n", inspector.address());
            while (!Thread.interrupted()) {
                long due = System.nanoTime() + INSPECTED_PERIOD.toNanos();
                ecosystem.advance();
                LockSupport.parkNanos(due - System.nanoTime());
            }
            return ExitCode.OK;
        } catch (IOException taken) {
            throw refusal(String.valueOf(taken.getMessage()));
        }
    }

    private OutputFiles writableFiles() {
        OutputFiles files = new OutputFiles(reportFile, traceFile, pictureFile);
        try {
            files.requireWritable();
        } catch (OutputFiles.Unwritable unwritable) {
            throw refusal(String.valueOf(unwritable.getMessage()));
        }
        return files;
    }

    private void requireRoom() {
        if (entities > MAX_ENTITIES) {
            throw refusal("--entities " + entities + " is too large; give at most " + MAX_ENTITIES + ".");
        }
        if (entities * HEAP_BYTES_PER_ENTITY > heapBytes) {
            throw heapTooSmall();
        }
    }

    private List<Measurement> measure(Workload workload, OutputFiles files, int featured) {
        try {
            warmUp(new Extras(files.needProfile(), false));
            List<Measurement> runs = new ArrayList<>();
            for (int count : threads.values()) {
                Extras extras = new Extras(files.needProfile(), files.needScene() && runs.size() == featured);
                runs.add(run("timing", workload, count, extras));
            }
            return runs;
        } catch (OutOfMemoryError | SystemFailure failure) {
            // The estimate can fall short, as collectors differ in how much of the heap large arrays may have.
            if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
                throw heapTooSmall();
            }
            throw failure;
        }
    }

    /** One thread and several take different paths, and the JIT must have seen both before either is timed. */
    private void warmUp(Extras extras) {
        run("warming up", WARM_UP, threads.highest(), extras);
        if (threads.lowest() != threads.highest()) {
            run("warming up", WARM_UP, threads.lowest(), extras);
        }
    }

    private Measurement run(String activity, Workload workload, int threadCount, Extras extras) {
        String label = activity + ", " + Words.count(threadCount, "thread");
        try (Progress progress = new Progress(spec.commandLine().getErr(), label, workload.frames())) {
            return runner.run(workload, threadCount, extras, progress::framesDone);
        }
    }

    private ParameterException heapTooSmall() {
        return refusal("--entities " + entities + " is too large for a heap of " + (heapBytes >> 20)
                + " MiB; give fewer, or raise the heap with java -Xmx.");
    }

    private ParameterException refusal(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
