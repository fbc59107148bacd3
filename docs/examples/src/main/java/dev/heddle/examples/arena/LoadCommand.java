package dev.heddle.examples.arena;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Measures the tick of a server of its own. All clients share one thread, so that they take little from the server. */
@Command(
        name = "load",
        description = "Starts a server on loopback, plays on it, and prints how long its ticks take.",
        showDefaultValues = true)
final class LoadCommand implements Callable<Integer> {
    private static final int TICKS_BETWEEN_TURNS = 6;
    private static final int MOST_SECONDS = 600;

    @Option(names = "--clients", description = "How many clients steer and read.")
    int clientCount = 200;

    @Option(names = "--warm-up", description = "Seconds to play before measuring.")
    int warmUpSeconds = 10;

    @Option(names = "--seconds", description = "Seconds to measure.")
    int seconds = 30;

    private final List<Client> clients = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);

    @Override
    public Integer call() throws IOException {
        Main.requireInRange("--clients", clientCount, 1, Limits.DEFAULT.connections());
        Main.requireInRange("--warm-up", warmUpSeconds, 0, MOST_SECONDS);
        Main.requireInRange("--seconds", seconds, 1, MOST_SECONDS);
        Path folder = Files.createTempDirectory("arena");
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Server server = new Server(anyPort, folder.resolve("checkpoint"), Limits.DEFAULT)) {
            measure(server);
        } finally {
            for (Client client : clients) {
                client.close();
            }
            delete(folder);
        }
        return ExitCode.OK;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A loop that fails logs why, and the clients' reads then time out.
    private void measure(Server server) throws IOException {
        Recorder nanos = new Recorder(3);
        server.start(loop -> loop.onFrameTime(time -> nanos.recordValue(time.toNanos())));
        connect(server.address());
        play(warmUpSeconds);
        nanos.reset();
        long bytes = play(seconds);
        Histogram ticks = nanos.getIntervalHistogram();
        System.out.printf(
                Locale.ROOT,
                "%d clients, %d ticks in %d s, %.1f MB read%ntick p50 %.3f ms, p99 %.3f ms, max %.3f ms%n",
                clientCount,
                ticks.getTotalCount(),
                seconds,
                bytes / 1e6,
                ticks.getValueAtPercentile(50) / 1e6,
                ticks.getValueAtPercentile(99) / 1e6,
                ticks.getMaxValue() / 1e6);
    }

    private void connect(InetSocketAddress address) throws IOException {
        for (int i = 0; i < clientCount; i++) {
            Client client = new Client(new Socket(), address);
            clients.add(client);
            client.askToJoin();
        }
        for (Client client : clients) {
            client.readWelcome();
        }
        for (Client client : clients) {
            turn(client);
        }
    }

    /**
     * Everyone is moving, so each round of reads waits for one tick. Returns the bytes of the frames that were read.
     */
    private long play(int duration) throws IOException {
        long bytes = 0;
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(duration);
        for (int round = 0; System.nanoTime() - end < 0; round++) {
            for (int i = 0; i < clients.size(); i++) {
                bytes += Integer.BYTES + read(clients.get(i));
                if ((round + i) % TICKS_BETWEEN_TURNS == 0) {
                    turn(clients.get(i));
                }
            }
        }
        return bytes;
    }

    private static int read(Client client) throws IOException {
        try {
            return client.read(Protocol.UPDATE).limit();
        } catch (IOException e) {
            throw new IOException("A client lost its connection (" + e + "). If it fell behind, try fewer clients.", e);
        }
    }

    private void turn(Client client) throws IOException {
        double angle = random.nextDouble(2 * Math.PI);
        client.steer((float) Math.cos(angle), (float) Math.sin(angle));
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }
}
