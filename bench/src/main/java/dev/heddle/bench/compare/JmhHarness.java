package dev.heddle.bench.compare;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH silently. It forks the running JVM, with the same options. */
final class JmhHarness implements Harness {
    private static final int FIRST_JDK_WITH_UNSAFE_WARNING = 24;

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
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.qualifiedName()) + "$")
                .forks(1)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        benchmark.params().forEach(options::param);
        if (Runtime.version().feature() >= FIRST_JDK_WITH_UNSAFE_WARNING) {
            // JMH and Dominion use Unsafe, and every fork would say so.
            options.jvmArgsPrepend("--sun-misc-unsafe-memory-access=allow");
        }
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
