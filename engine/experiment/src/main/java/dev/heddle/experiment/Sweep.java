package dev.heddle.experiment;

import static java.util.Objects.requireNonNull;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Snapshot;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a model many times, on all cores, and writes the results to a CSV file. Its columns are the parameters' fields,
 * {@code replicate}, {@code seed} and the results' fields. Its bytes are the same at any thread count.
 *
 * <p>Set it up from one thread. The functions that it is given run on many threads at once, each time for another app.
 * A setting out of range throws {@link IllegalArgumentException}.
 *
 * @param <P> the parameters
 */
public final class Sweep<P extends Record> {
    /**
     * A run that threw, and so has no rows. It is immutable, so any thread may use it.
     *
     * @param parameters what the model was given
     * @param replicate its number, from 1
     * @param seed what the app's builder was given
     * @param cause what was thrown
     * @param <P> the parameters
     */
    public record Failure<P>(P parameters, int replicate, long seed, Throwable cause) {
        @Override
        public String toString() {
            Throwable root = cause.getCause();
            return "Replicate " + replicate + " of " + parameters + ", with the seed " + seed + ", failed: " + cause
                    + (root == null || cause.toString().contains(String.valueOf(root.getMessage())) ? "" : " " + root);
        }
    }

    private static final int MOST_RUNS = 10_000_000;

    private final List<P> points;
    private final Columns<P> parameters;
    private final Function<? super P, ? extends Plugin> model;
    private final Columns<?> results;
    private final Function<World, ?> measure;
    private @Nullable ToLongFunction<? super P> steps;
    private @Nullable Predicate<World> isOver;
    private @Nullable Snapshot start;
    private @Nullable RunSharing sharing;
    private List<Class<?>> kept = List.of();
    private int everySteps;
    private int replicates = 1;
    private int threads = Runtime.getRuntime().availableProcessors();
    private long baseSeed;
    private boolean sharesSeeds;
    private PrintWriter progressOut = new PrintWriter(System.err, false, Charset.defaultCharset());

    private Sweep(
            List<P> points, Function<? super P, ? extends Plugin> model, Class<?> result, Function<World, ?> measure) {
        if (points.isEmpty()) {
            throw new IllegalArgumentException("The sweep has no parameters to run. Give it at least one record.");
        }
        this.points = List.copyOf(points);
        this.model = requireNonNull(model, "The model is null.");
        this.measure = requireNonNull(measure, "The function is null.");
        parameters = Columns.like(points.get(0));
        results = new Columns<>(result);
    }

    /**
     * A sweep over parameters, such as those of a {@link Design} or from {@link Csv}. The fields of both records may be
     * numbers, booleans, strings, enums and records of those.
     *
     * @param model gives the plugin for one run, which must share nothing mutable with another run's
     * @param measure reads a run's result from its world
     */
    public static <P extends Record, R extends Record> Sweep<P> of(
            List<P> parameters,
            Function<? super P, ? extends Plugin> model,
            Class<R> result,
            Function<World, R> measure) {
        return new Sweep<>(parameters, model, result, measure);
    }

    /** Ends each run after so many fixed steps. */
    public Sweep<P> steps(long count) {
        requireWithin("The number of steps", count, 0, Long.MAX_VALUE);
        return steps(any -> count);
    }

    /** Ends each run after a number of fixed steps that depends on its parameters. */
    public Sweep<P> steps(ToLongFunction<? super P> count) {
        steps = requireNonNull(count, "The function is null.");
        return this;
    }

    /**
     * Ends each run once a test holds, which is tried after startup and after each step. A run also ends when its app
     * closes itself.
     */
    public Sweep<P> until(Predicate<World> test) {
        isOver = requireNonNull(test, "The test is null.");
        return this;
    }

    /**
     * Measures at the start, every so many steps and at the end, and adds the column {@code step}. Otherwise each run
     * has one row, from its end.
     */
    public Sweep<P> every(int count) {
        everySteps = (int) requireWithin("The interval", count, 1, Integer.MAX_VALUE);
        return this;
    }

    /**
     * Runs each record of parameters so many times, with different seeds. The default is once, and a sweep has at most
     * 10,000,000 runs.
     */
    public Sweep<P> replicates(int count) {
        replicates = (int) requireWithin("The number of replicates", count, 1, MOST_RUNS / points.size());
        return this;
    }

    /** Sets the base seed, from which each run's follows. The default is 0. */
    public Sweep<P> seed(long seed) {
        baseSeed = seed;
        return this;
    }

    /**
     * Gives a replicate the same seed for all parameters, so that chance blurs the differences between them less.
     * Otherwise all runs are independent.
     */
    public Sweep<P> commonSeeds() {
        sharesSeeds = true;
        return this;
    }

    /**
     * Starts each run from a snapshot, with its own seed and its own resources of these types, as
     * {@link Snapshot#branchInto} does. Steps count from there.
     */
    public Sweep<P> branchFrom(Snapshot warmedUp, Class<?>... keptResources) {
        start = requireNonNull(warmedUp, "The snapshot is null.");
        kept = List.of(keptResources);
        return this;
    }

    /** Runs so many apps at once, each on one thread. The default is one for each core. */
    public Sweep<P> threads(int count) {
        threads = (int) requireWithin("The number of threads", count, 1, 1_024);
        return this;
    }

    /**
     * Prints the progress bar and the failures here, and not on {@code System.err}. {@link Writer#nullWriter} silences
     * them.
     */
    public Sweep<P> reportTo(Writer out) {
        progressOut = new PrintWriter(out);
        return this;
    }

    /**
     * Shares the runs with other processes that run the same sweep. Each writes the whole file, with the same bytes as
     * it would alone.
     */
    public Sweep<P> sharedBy(RunSharing others) {
        sharing = requireNonNull(others, "The sharing is null.");
        return this;
    }

    private static long requireWithin(String what, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    what + " is " + value + "; give one from " + least + " to " + most + ".");
        }
        return value;
    }

    /**
     * Runs it, and then replaces the file, unless every run has failed. Until then the finished runs are kept beside
     * it, under its name with {@code .progress} added. A sweep that was killed or interrupted goes on from there.
     *
     * @return the runs that failed, in order. The others go on.
     * @throws IOException also if that progress is another sweep's, or in use
     * @throws IllegalStateException if neither {@code steps} nor {@code until} ends a run
     * @throws IllegalArgumentException if two columns would have one name
     */
    public List<Failure<P>> run(Path file) throws IOException, InterruptedException {
        if (steps == null && isOver == null) {
            throw new IllegalStateException("Nothing ends a run of this sweep. Call steps, until, or both.");
        }
        if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new IOException(
                    file + " is a folder, or lies in one that does not exist. Give a file in an existing folder.");
        }
        String header = CsvText.header(
                parameters.names(),
                everySteps > 0 ? List.of("replicate", "seed", "step") : List.of("replicate", "seed"),
                results.names());
        Path journalFile = file.resolveSibling(file.getFileName() + ".progress");

        List<Failure<P>> failures;
        String fingerprint = fingerprint(header);
        try (Journal journal = new Journal(journalFile, fingerprint, points.size() * replicates)) {
            failures = runMissing(journal, fingerprint + " " + file.getFileName());
            if (failures.size() < points.size() * replicates) {
                replace(file, header, journal);
            }
        }
        Files.delete(journalFile);
        return failures;
    }

    private static void replace(Path file, String header, Journal journal) throws IOException {
        Path whole = file.resolveSibling(file.getFileName() + ".progress.csv");
        try (FileOutputStream disk = new FileOutputStream(whole.toFile());
                OutputStream out = new BufferedOutputStream(disk)) {
            out.write(header.getBytes(StandardCharsets.UTF_8));
            journal.copyTo(out);
            out.flush();
            disk.getFD().sync();
        }
        Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private String fingerprint(String header) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        DigestUtils.updateDigest(
                digest,
                header
                        + List.of(
                                replicates,
                                baseSeed,
                                sharesSeeds,
                                everySteps,
                                isOver != null,
                                start == null ? "" : start.stateHash(),
                                kept));
        points.forEach(point ->
                DigestUtils.updateDigest(digest, CsvText.line(parameters.valuesOf(point), List.of(stepsOf(point)))));
        return HexFormat.of().formatHex(digest.digest());
    }

    private List<Failure<P>> runMissing(Journal journal, String name) throws IOException, InterruptedException {
        int total = points.size() * replicates;
        Map<Integer, Failure<P>> failures = new ConcurrentSkipListMap<>();
        Workers workers = new Workers();
        try (Progress progress = new Progress(progressOut, total - journal.missingRuns().length, total)) {
            if (sharing != null) {
                share(sharing, name, journal, progress);
            }
            workers.run(journal.missingRuns(), threads, run -> {
                String rows = null;
                try {
                    rows = rowsOf(run, workers::isStopping);
                } catch (Exception | Error thrown) {
                    Failure<P> failure =
                            new Failure<>(points.get(run / replicates), run % replicates + 1, seedOf(run), thrown);
                    failures.put(run, failure);
                    progress.note(failure.toString());
                }
                if (rows != null) {
                    journal.add(run, rows);
                }
                progress.step();
            });
        }
        return List.copyOf(failures.values());
    }

    private void share(RunSharing others, String name, Journal journal, Progress progress)
            throws IOException, InterruptedException {
        IntFunction<@Nullable String> attempt = run -> {
            try {
                return rowsOf(run, Thread.currentThread()::isInterrupted);
            } catch (Exception | Error thrown) {
                // Each process repeats a failed run afterwards, so that it has the exception itself.
                return null;
            }
        };
        try {
            others.share(name, points.size() * replicates, threads, attempt, (rows, run) -> {
                try {
                    if (journal.add(run, rows)) {
                        progress.step();
                    }
                } catch (IOException unwritten) {
                    throw new UncheckedIOException(unwritten);
                }
            });
        } catch (UncheckedIOException unwritten) {
            throw unwritten.getCause();
        }
    }

    /** It has 48 bits, since R and spreadsheets would round a longer number. */
    private long seedOf(int run) {
        return mix(mix(mix(baseSeed) + (sharesSeeds ? 0 : run / replicates)) + run % replicates + 1) >>> 16;
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }

    private long stepsOf(P point) {
        return steps == null ? Long.MAX_VALUE : steps.applyAsLong(point);
    }

    /** Null if the sweep stops before the run's end. */
    private @Nullable String rowsOf(int run, BooleanSupplier isStopping) {
        P point = points.get(run / replicates);
        int replicate = run % replicates + 1;
        long seed = seedOf(run);
        List<@Nullable Object> values = parameters.valuesOf(point);
        StringBuilder rows = new StringBuilder();
        try (App app = App.builder()
                .threads(1)
                .seed(seed)
                .snapshotRules(rules -> rules.declare(AgentNumbers.class))
                .addPlugin(model.apply(point))
                .build()) {
            if (start == null) {
                app.start();
            } else {
                start.branchInto(app, kept.toArray(Class<?>[]::new));
            }
            for (long step = 0, last = stepsOf(point); !isStopping.getAsBoolean(); step++) {
                boolean ends = step >= last || app.isClosed() || (isOver != null && isOver.test(app.world()));
                if (ends || (everySteps > 0 && step % everySteps == 0)) {
                    rows.append(CsvText.line(
                            values,
                            everySteps > 0 ? List.of(replicate, seed, step) : List.of(replicate, seed),
                            results.valuesOf(measure.apply(app.world()))));
                }
                if (ends) {
                    return rows.toString();
                }
                app.step(1);
            }
            return null;
        }
    }
}
