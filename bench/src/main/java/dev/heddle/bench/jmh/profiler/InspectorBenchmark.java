package dev.heddle.bench.jmh.profiler;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.simulation.ProfiledEcosystem;
import dev.heddle.inspector.Inspector;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLConnection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Two equal ecosystems take turns, and one has an inspector with time travel. An open page is played by requests at the
 * page's rates, counted in that ecosystem's own time. The server's threads and this client share the two cores with it,
 * and no browser does.
 */
@State(Scope.Thread)
@Warmup(iterations = 4, time = 6)
@Measurement(iterations = 3, time = 6)
@SuppressWarnings("NullAway.Init")
public class InspectorBenchmark extends Defaults {
    private static final int FRAMES_IN_A_TURN = 20;

    /** What the page asks for in a second. */
    private static final List<String> REQUESTS =
            List.of("status", "entity", "map", "overview", "entity", "status", "map", "entities");

    @Param({"false", "true"})
    public boolean hasPage;

    private final ExecutorService client = Executors.newCachedThreadPool();
    private final LongAdder answers = new LongAdder();
    private final LongAdder refusals = new LongAdder();
    private ProfiledEcosystem inspected;
    private ProfiledEcosystem plain;
    private Inspector inspector;
    private long inspectedNanos;
    private long requests;

    @Setup
    public void setUp() throws IOException {
        inspected = new ProfiledEcosystem(2);
        plain = new ProfiledEcosystem(2);
        inspector = inspected.inspector().start();
    }

    @Benchmark
    public void pair(CostBenchmark.Counters counters) {
        for (int frame = 0; frame < FRAMES_IN_A_TURN; frame++) {
            long start = System.nanoTime();
            while (hasPage && requests < inspectedNanos * REQUESTS.size() / 1e9) {
                ask(REQUESTS.get((int) (requests++ % REQUESTS.size())));
            }
            counters.on.time(inspected, 1);
            inspectedNanos += System.nanoTime() - start;
        }
        counters.off.time(plain, FRAMES_IN_A_TURN);
    }

    private void ask(String path) {
        client.execute(() -> {
            try {
                URLConnection request = inspector
                        .address()
                        .resolve(path + "?type=Position&x=x&y=y&entity=" + (1L << Integer.SIZE))
                        .toURL()
                        .openConnection();
                request.setRequestProperty(
                        "Authorization", inspector.address().getFragment().replace("token=", "Bearer "));
                try (InputStream answer = request.getInputStream()) {
                    answer.transferTo(OutputStream.nullOutputStream());
                }
                answers.increment();
            } catch (IOException refused) {
                refusals.increment();
            }
        });
    }

    @TearDown
    public void checkAnswer() {
        long refused = refusals.sum();
        inspector.close();
        client.shutdown();
        inspected.checkAnswer();
        plain.checkAnswer();
        if (refused > 0 || answers.sum() < requests - REQUESTS.size()) {
            throw new AssertionError("Only " + answers.sum() + " of " + requests + " requests were answered.");
        }
    }
}
