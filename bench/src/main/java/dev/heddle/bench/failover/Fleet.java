package dev.heddle.bench.failover;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cluster of JVMs on loopback, and the checker that listens to them. It is for one thread. */
final class Fleet implements AutoCloseable {
    static final int MOST_WORLDS = 1_000;
    static final Duration PATIENCE = Duration.ofSeconds(90);

    /** @param pekkoSettings in HOCON */
    record Place(int port, String pekkoSettings) {}

    final Checker checker;

    private final String database;
    private final List<Place> places;
    private final int worlds;
    private final int checkpointSeconds;
    private final Path logs;
    private final Map<Integer, NodeProcess> nodes = new HashMap<>();
    private int started;

    /** @param checkpointSeconds 0 for Heddle's default */
    Fleet(String database, List<Place> places, int worlds, int checkpointSeconds, Path logs) {
        this.database = database;
        this.places = places;
        this.worlds = worlds;
        this.checkpointSeconds = checkpointSeconds;
        this.logs = logs;
        checker = new Checker(worlds);
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException none) {
            throw new UncheckedIOException(none);
        }
    }

    NodeProcess node(int index) {
        return requireNonNull(nodes.get(index));
    }

    /** Node 0 founds the cluster, and so holds the coordinator of sharding. */
    void startAll() throws IOException, InterruptedException, TimeoutException {
        for (int index = 0; index < places.size(); index++) {
            launch(index, List.of(0));
        }
        for (NodeProcess node : nodes.values()) {
            node.awaitUp();
        }
        awaitSpread();
    }

    /** Replaces a node that has ended. */
    void restart(int index) throws IOException, InterruptedException, TimeoutException {
        launch(
                index,
                IntStream.range(0, places.size())
                        .filter(other -> other != index)
                        .boxed()
                        .toList());
        node(index).awaitUp();
        awaitSpread();
    }

    private void launch(int index, List<Integer> seeds) throws IOException {
        started++;
        nodes.put(
                index,
                new NodeProcess(
                        List.of(
                                String.valueOf(started),
                                String.valueOf(worlds),
                                addressOf(index),
                                places.size() == 1
                                        ? "none"
                                        : seeds.stream().map(this::addressOf).collect(Collectors.joining(",")),
                                String.valueOf(checkpointSeconds),
                                "{" + places.get(index).pekkoSettings() + "}"),
                        database,
                        logs.resolve("node-" + started + ".log"),
                        checker));
    }

    private String addressOf(int index) {
        return "127.0.0.1:" + places.get(index).port();
    }

    /** Waits until every world is served, and each node has at least half its share of them. */
    private void awaitSpread() throws IOException, InterruptedException, TimeoutException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (int index = 0; index < places.size(); index++) {
            while (worldsOn(index) < Math.max(1, worlds / places.size() / 2)) {
                if (System.nanoTime() - deadline > 0) {
                    throw new TimeoutException("Node " + index + " has not been given its share of the worlds.");
                }
                awaitService();
            }
        }
        awaitService();
    }

    int worldsOn(int index) throws IOException, InterruptedException {
        return Integer.parseInt(node(index).ask("worlds"));
    }

    Duration awaitService() throws InterruptedException, TimeoutException {
        return checker.awaitService(worlds);
    }

    /**
     * Compares all that has been heard so far with the worlds, which go on meanwhile. Tokens get some time to arrive.
     */
    Checker.Verdict audit(int through) throws IOException, InterruptedException, TimeoutException {
        Checker.Heard heard = checker.heard();
        for (long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos(); ; awaitService()) {
            boolean isLastTry = System.nanoTime() - deadline > 0;
            String reply = node(through).ask("audit");
            if (!reply.equals("none")) {
                Checker.Verdict verdict = heard.compareWith(Stream.of(reply.split(";"))
                        .map(world -> world.split("/"))
                        .map(lists -> new Book.Contents(numbers(lists[0]), numbers(lists[1])))
                        .toList());
                if (verdict.tokensAmiss() == 0 || verdict.lost() > 0 || isLastTry) {
                    return verdict;
                }
            } else if (isLastTry) {
                throw new TimeoutException("The worlds do not answer.");
            }
        }
    }

    private static List<Long> numbers(String list) {
        return Pattern.compile("\\d+")
                .matcher(list)
                .results()
                .map(number -> Long.parseLong(number.group()))
                .toList();
    }

    @Override
    public void close() {
        nodes.values().forEach(NodeProcess::close);
    }
}
