package dev.heddle.bench.compare;

import dev.heddle.bench.jmh.Forks;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs JMH silently. It forks the running JVM, with the same options. */
final class JmhHarness implements Harness {

    @Override
    public List<Double> runFork(Case benchmark, boolean quick) throws Failure {
        try {
            return new Runner(options(benchmark, quick))
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(fork -> fork.getIterationResults().stream())
                            .map(iteration -> iteration.getPrimaryResult().getScore())
                            .toList();
        } catch (NoBenchmarksException missing) {
            throw new Failure("JMH has no such benchmark.");
        } catch (RunnerException failure) {
            throw new Failure(origin(failure).toString());
        }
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
