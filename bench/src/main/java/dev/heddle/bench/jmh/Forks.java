package dev.heddle.bench.jmh;

import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** How the commands run JMH. */
public final class Forks {
    private static final int FIRST_JDK_WITH_UNSAFE_WARNING = 24;

    private Forks() {}

    /** Options for forks that print nothing, and that fail on a wrong answer. */
    public static ChainedOptionsBuilder silent() {
        ChainedOptionsBuilder options =
                new OptionsBuilder().shouldFailOnError(true).verbosity(VerboseMode.SILENT);
        // JMH and Dominion use Unsafe, and every fork would say so.
        return Runtime.version().feature() >= FIRST_JDK_WITH_UNSAFE_WARNING
                ? options.jvmArgsPrepend("--sun-misc-unsafe-memory-access=allow")
                : options;
    }
}
