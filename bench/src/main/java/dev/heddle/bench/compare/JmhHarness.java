package dev.heddle.bench.compare;

import dev.heddle.bench.jmh.Forks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs JMH silently. It forks the running JVM, with the same options. */
final class JmhHarness implements Harness {

    @Override
    public Map<Case, List<Double>> runFork(Case benchmark, boolean quick) throws Failure {
        try {
            List<IterationResult> iterations = new Runner(options(benchmark, quick))
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(fork -> fork.getIterationResults().stream())
                            .toList();
            Map<Case, List<Double>> scores = new HashMap<>();
            scores.put(
                    benchmark,
                    iterations.stream()
                            .map(iteration -> iteration.getPrimaryResult().getScore())
                            .toList());
            for (String counter : benchmark.counters()) {
                scores.put(benchmark.counter(counter), scoresOf(counter, iterations));
            }
            return scores;
        } catch (NoBenchmarksException missing) {
            throw new Failure("JMH has no such benchmark.");
        } catch (RunnerException failure) {
            throw new Failure(origin(failure).toString());
        }
    }

    private static List<Double> scoresOf(String counter, List<IterationResult> iterations) throws Failure {
        List<Double> scores = new ArrayList<>();
        for (IterationResult iteration : iterations) {
            Result<?> result = iteration.getSecondaryResults().get(counter);
            if (result == null) {
                throw new Failure("It has no counter named '" + counter + "'.");
            }
            scores.add(result.getScore());
        }
        return scores;
    }

    private static Options options(Case benchmark, boolean quick) {
        ChainedOptionsBuilder options = Forks.silent()
                .include("^" + Pattern.quote(benchmark.qualifiedName()) + "$")
                .forks(1)
                .timeUnit(TimeUnit.NANOSECONDS);
        benchmark.params().forEach(options::param);

        if (quick) {
            options.warmupTime(TimeValue.milliseconds(300))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.milliseconds(100));
        }
        return options.build();
    }

    /** JMH wraps what a benchmark throws, as a suppressed exception of a cause. */
    private static Throwable origin(RunnerException failure) {
        Throwable cause = failure.getCause();
        return cause == null || cause.getSuppressed().length == 0 ? failure : cause.getSuppressed()[0];
    }
}
