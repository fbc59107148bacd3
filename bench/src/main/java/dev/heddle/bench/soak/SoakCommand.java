package dev.heddle.bench.soak;

import dev.heddle.bench.cli.Counts;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the soak, and prints its accounts. */
@Command(
        name = "soak",
        description =
                "Runs churn, flooding senders and injected failures, and checks that nothing is lost and the heap stays flat.",
        sortOptions = false,
        showDefaultValues = true,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Everything adds up.", "1:A count differs, or the heap grew.", "2:An option is wrong."})
public final class SoakCommand implements Callable<Integer> {
    private static final int FAILED = 1;
    private static final int MAX_MINUTES = 525_600;

    @Option(names = "--minutes", paramLabel = "N", description = "How long to run. Fractions are allowed.")
    double minutes = 1;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Counts.Threads.class,
            description = "Threads that run systems.")
    int threads = 4;

    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli injects it.
    CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        if (!(minutes > 0 && minutes <= MAX_MINUTES)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--minutes is " + minutes + "; give a number above 0, up to " + MAX_MINUTES + ".");
        }
        // A full inbox is the point here, and the refusals are counted below.
        Logger engineLog = Logger.getLogger("dev.heddle");
        Level level = engineLog.getLevel();
        engineLog.setLevel(Level.SEVERE);
        try {
            Duration length = Duration.ofMillis((long) (minutes * 60_000));
            return report(
                    Soak.run(length, threads, spec.commandLine().getErr()),
                    spec.commandLine().getOut());
        } finally {
            engineLog.setLevel(level);
        }
    }

    static int report(Outcome outcome, PrintWriter out) {
        out.printf(Locale.ROOT, "%n%,d frames; %,d sends refused as full%n%n", outcome.frames(), outcome.refusals());
        for (Outcome.Balance balance : outcome.balances()) {
            out.printf(
                    Locale.ROOT,
                    "%-36s %,15d %,15d  %s%n",
                    balance.what(),
                    balance.expected(),
                    balance.actual(),
                    balance.holds() ? "ok" : "DIFFER");
        }
        List<Long> heap = outcome.heapAfterGc();
        out.printf(
                Locale.ROOT,
                "%-36s %,15d %,15d  %s%n",
                "heap after GC, first and highest",
                heap.get(0),
                Collections.max(heap),
                outcome.heapIsFlat() ? "ok" : "GREW");
        out.println(outcome.passed() ? "\nThe soak passed." : "\nThe soak FAILED.");
        out.flush();
        return outcome.passed() ? ExitCode.OK : FAILED;
    }
}
