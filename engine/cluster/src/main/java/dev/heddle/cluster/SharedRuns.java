package dev.heddle.cluster;

import dev.heddle.experiment.RunSharing;
import dev.heddle.snapshot.ValueCodec;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares the runs of a sweep among the nodes of a cluster, as in {@code sweep.sharedBy(SharedRuns.on(node))}. Start the
 * same program on each node. A node that comes late helps with what is left, and the others repeat the runs of one that
 * dies. Any thread may use it.
 *
 * <p>A program that uses it must depend on {@code heddle-experiment} itself.
 */
public final class SharedRuns implements RunSharing {
    /** It bounds the table's rows. A longer sweep has several runs in each. */
    private static final int MOST_CHUNKS = 10_000;

    private static final long POLL_MILLIS = 200;

    /** The rows of a chunk's runs by their numbers, but for those that failed. The database holds its name. */
    record Results(Map<Integer, String> rows) {}

    private static final ValueCodec CODEC = Codecs.declaring(rules -> rules.declare(Results.class), Integer.MAX_VALUE);

    private final NodeRuntime runtime;

    private SharedRuns(NodeRuntime runtime) {
        this.runtime = runtime;
    }

    /** Shares through this node's cluster and database. */
    public static SharedRuns on(Node node) {
        return new SharedRuns(node.runtime);
    }

    @Override
    public void share(
            String sweep, int runs, int threads, IntFunction<@Nullable String> run, ObjIntConsumer<String> finished)
            throws IOException, InterruptedException {
        int chunkSize = (runs - 1) / MOST_CHUNKS + 1;
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> new Thread(task, "heddle-shared-runs"));
        try (SweepTable table = new SweepTable(runtime, sweep)) {
            table.join((runs - 1) / chunkSize + 1);
            List<Future<?>> workers = IntStream.range(0, threads)
                    .<Future<?>>mapToObj(thread -> pool.submit(() -> {
                        work(
                                table,
                                thread,
                                chunk -> IntStream.range(chunk * chunkSize, Math.min(runs, (chunk + 1) * chunkSize)),
                                run);
                        return thread;
                    }))
                    .toList();
            BitSet collected = new BitSet();
            for (boolean isOver = false; !isOver; ) {
                isOver = hasEnded(workers);
                for (int chunk : table.finishedChunks()) {
                    if (!collected.get(chunk)) {
                        collected.set(chunk);
                        table.resultsOf(chunk)
                                .forEach(bytes -> Codecs.decode(CODEC, bytes, Results.class)
                                        .rows()
                                        .forEach((number, rows) -> finished.accept(rows, number)));
                    }
                }
            }
        } finally {
            pool.shutdownNow();
            pool.awaitTermination(1, TimeUnit.DAYS);
        }
    }

    private static boolean hasEnded(List<Future<?>> workers) throws IOException, InterruptedException {
        try {
            // One that has failed comes first, since the others would wait for its chunk.
            for (Future<?> worker : Stream.concat(workers.stream().filter(Future::isDone), workers.stream())
                    .toList()) {
                worker.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            }
            return true;
        } catch (TimeoutException stillWorking) {
            return false;
        } catch (ExecutionException failed) {
            throw new IOException(
                    "The sweep has stopped, and goes on when it is run again. " + RunningWorld.describe(failed),
                    failed);
        }
    }

    private static void work(
            SweepTable table, int thread, IntFunction<IntStream> runsOf, IntFunction<@Nullable String> run)
            throws IOException, InterruptedException {
        while (true) {
            OptionalInt chunk = table.claim(thread);
            if (chunk.isPresent()) {
                Map<Integer, String> rows = new LinkedHashMap<>();
                for (int number : runsOf.apply(chunk.getAsInt()).toArray()) {
                    Optional.ofNullable(run.apply(number)).ifPresent(text -> rows.put(number, text));
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                }
                table.finish(chunk.getAsInt(), CODEC.encode(new Results(rows)));
            } else if (table.hasOpenChunks()) {
                // Their nodes may yet die.
                Thread.sleep(POLL_MILLIS);
            } else {
                return;
            }
        }
    }
}
