package dev.heddle.bench;

import dev.heddle.bench.compare.CompareCommand;
import dev.heddle.bench.failover.FailoverCommand;
import dev.heddle.bench.footprint.FootprintCommand;
import dev.heddle.bench.replicate.ReplicateCommand;
import dev.heddle.bench.scale.ScaleCommand;
import dev.heddle.bench.simulate.SimulateCommand;
import dev.heddle.bench.soak.SoakCommand;
import dev.heddle.bench.sweep.SweepCommand;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code heddle-bench.jar}. */
@Command(
        name = "heddle-bench",
        description = "Runs simulations and benchmarks on the Heddle engine.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help and exit.")
    boolean help;

    private Main() {}

    /** Runs a command, and exits with its status. */
    public static void main(String[] args) {
        CommandLine commandLine = commandLine(new SimulateCommand());
        // With no locale set, JDK 17 would print each ± and µ as a question mark.
        if (Charset.defaultCharset().equals(StandardCharsets.US_ASCII)) {
            commandLine.setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
        }
        System.exit(commandLine.execute(args));
    }

    /** All the commands. Tests give one that runs no real simulation. */
    public static CommandLine commandLine(SimulateCommand simulate) {
        return new CommandLine(new Main())
                .addSubcommand(simulate)
                .addSubcommand(new ScaleCommand())
                .addSubcommand(new SweepCommand())
                .addSubcommand(new ReplicateCommand())
                .addSubcommand(new FailoverCommand())
                .addSubcommand(new SoakCommand())
                .addSubcommand(new FootprintCommand())
                .addSubcommand(new CompareCommand())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((error, args) -> reportInOneLine(error));
    }

    private static int reportInOneLine(ParameterException error) {
        CommandLine command = error.getCommandLine();
        command.getErr().println("error: " + String.valueOf(error.getMessage()).replaceAll("\\R", " "));
        return ExitCode.USAGE;
    }
}
