package dev.heddle.bench.failover;

import dev.heddle.bench.cli.Counts;
import dev.heddle.bench.cli.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Kills a node of a cluster under load, and checks what the worlds then contain. */
@Command(
        name = "failover",
        description =
                "Starts a cluster on loopback, sends it numbered inputs, kills the node that coordinates it, and checks every input.",
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Nothing was lost or doubled.",
            "1:Something was, or the cluster did not start or recover.",
            "2:An option is wrong."
        })
public final class FailoverCommand implements Callable<Integer> {
    private static final int MOST_NODES = 9;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "From 3 to 9, each in a JVM of its own. Default: 3.")
    int nodes = 3;

    @Option(
            names = "--worlds",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description =
                    "At least one for each node, and at most 1,000. Each node sends each an input a second. Default: 60.")
    int worlds = 60;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "The JDBC URL of PostgreSQL. The command makes a schema there, and drops it afterwards. Default: an H2 server in this JVM.")
    @Nullable
    String url;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (nodes < 3 || nodes > MOST_NODES) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--nodes is " + nodes + "; give 3 to " + MOST_NODES + ", so that a majority outlives the kill.");
        }
        if (worlds < nodes || worlds > Fleet.MOST_WORLDS) {
            throw new ParameterException(
                    spec.commandLine(), "--worlds is " + worlds + "; give " + nodes + " to " + Fleet.MOST_WORLDS + ".");
        }
        if (url != null && !url.startsWith("jdbc:postgresql:")) {
            throw new ParameterException(spec.commandLine(), "--url must start with jdbc:postgresql:.");
        }
        Path folder = Files.createTempDirectory("heddle-failover");
        try {
            return url != null ? runInOwnSchema(url, folder) : runOnH2(folder);
        } catch (IOException | TimeoutException | SQLException failed) {
            spec.commandLine().getErr().println("error: " + failed.getMessage());
            return 1;
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private int runOnH2(Path folder) throws IOException, InterruptedException, TimeoutException, SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        // The database is made here, so that the server need not let its clients make any.
        String name = UUID.randomUUID().toString();
        try (Connection held = DriverManager.getConnection("jdbc:h2:" + folder.resolve(name));
                Statement statement = held.createStatement()) {
            Server server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-baseDir", folder.toString())
                    .start();
            try {
                return run("jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name, folder);
            } finally {
                statement.execute("SHUTDOWN IMMEDIATELY");
                server.stop();
            }
        }
    }

    /** The inputs of an earlier run would count as sent already, and the user's own worlds must not be touched. */
    private int runInOwnSchema(String server, Path folder)
            throws IOException, InterruptedException, TimeoutException, SQLException {
        try (ScratchSchema schema = new ScratchSchema(server)) {
            return run(schema.url(), folder);
        }
    }

    private int run(String database, Path logs) throws IOException, InterruptedException, TimeoutException {
        PrintWriter out = spec.commandLine().getOut();
        List<Fleet.Place> places = Stream.generate(Fleet::freePort)
                .distinct()
                .limit(nodes)
                .map(port -> new Fleet.Place(port, ""))
                .toList();
        try (Fleet fleet = new Fleet(database, places, worlds, 0, logs)) {
            out.printf("Starting %d nodes with %d worlds.%n", nodes, worlds);
            fleet.startAll();
            for (int round = 0; round < 5; round++) {
                fleet.awaitService();
            }
            out.printf("Killing the coordinator's node, which runs %s.%n", Words.count(fleet.worldsOn(0), "world"));
            fleet.node(0).close();
            Duration recovery = fleet.awaitService();
            fleet.awaitService();
            Checker.Verdict verdict = fleet.audit(1);
            out.printf(
                    Locale.ROOT,
                    "acknowledged: %d%nlost: %d%ndoubled: %d%npublications taken back: %d%nmoved entities lost or doubled: %d%ntime to recover: %.1f s%n",
                    verdict.acknowledged(),
                    verdict.lost(),
                    verdict.doubled(),
                    verdict.takenBack(),
                    verdict.tokensAmiss(),
                    recovery.toMillis() / 1e3);
            return verdict.isClean() ? 0 : 1;
        }
    }
}
