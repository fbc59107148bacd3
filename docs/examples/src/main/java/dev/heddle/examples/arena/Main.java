package dev.heddle.examples.arena;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The command line of the arena server. */
@Command(
        name = "arena",
        description = "Runs the arena until it is stopped.",
        subcommands = LoadCommand.class,
        showDefaultValues = true)
public final class Main implements Callable<Integer> {
    @Option(names = "--address", description = "The address to listen on.")
    InetAddress address = InetAddress.getLoopbackAddress();

    @Option(names = "--port", description = "The port to listen on, or 0 for any free one.")
    int port = 7777;

    @Option(names = "--checkpoint", description = "The file to resume from and save to.")
    Path checkpoint = Path.of("target", "arena.checkpoint");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help and exit.")
    boolean help;

    private Main() {}

    /** Runs a command, and exits with its status. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (!(error instanceof IOException || error instanceof IllegalArgumentException)) {
                        throw error;
                    }
                    command.getErr().println("error: " + error.getMessage());
                    return ExitCode.SOFTWARE;
                });
    }

    static void requireInRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    option + " is " + value + "; give a number from " + least + " to " + most + ".");
        }
    }

    @Override
    public Integer call() throws IOException {
        requireInRange("--port", port, 0, 65_535);
        Server server = new Server(new InetSocketAddress(address, port), checkpoint, Limits.DEFAULT);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server), "shutdown"));
        CompletableFuture<?> loop = server.start(UnaryOperator.identity());
        System.out.println("Listening on " + Network.describe(server.address()) + " as process "
                + ProcessHandle.current().pid() + ", with checkpoints in " + checkpoint);
        // The loop logs its own failure.
        return loop.handle((ended, failure) -> failure == null ? ExitCode.OK : ExitCode.SOFTWARE)
                .join();
    }

    private static void stop(Server server) {
        try {
            server.close();
        } catch (IOException e) {
            System.err.println("error: " + e.getMessage()); // Logging may have shut down by now.
        }
    }
}
