package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.heddle.cluster.Shop.Note;
import dev.heddle.experiment.Sweep;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes in one JVM, which talk over TLS and share a database server. */
class TwoNodesTest {
    @TempDir
    static Path folder;

    static Server database;
    static String url;
    static Node first;

    static final Logger LOG = Logger.getLogger("dev.heddle.cluster");
    static final Queue<String> logged = new ConcurrentLinkedQueue<>();

    @BeforeAll
    static void start() throws Exception {
        LOG.setFilter(entry -> logged.add(entry.getMessage()));
        System.setProperty("h2.bindAddress", "127.0.0.1");
        database = Server.createTcpServer("-tcpPort", "0", "-baseDir", folder.toString(), "-ifNotExists")
                .start();
        url = "jdbc:h2:tcp://127.0.0.1:" + database.getPort() + "/shared;DB_CLOSE_DELAY=-1";
        makeKeys("keys.p12");
        first = builder().start();
    }

    private static Path makeKeys(String name) throws Exception {
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        List<String> command = new ArrayList<>(
                List.of(keytool.toString(), "-keystore", folder.resolve(name).toString()));
        command.addAll(
                List.of("-genkeypair -keyalg EC -dname CN=node -ext san=ip:127.0.0.1 -storepass secret".split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return folder.resolve(name);
    }

    private static Node.Builder builder() {
        return Shop.node()
                .tick(Duration.ofMillis(50))
                .database(url)
                .listenOn("127.0.0.1:0")
                .tls(folder.resolve("keys.p12"), folder.resolve("keys.p12"), "secret");
    }

    @AfterAll
    static void stop() throws Exception {
        first.close();
        Journals.execute(first, "SHUTDOWN");
        database.stop();
        LOG.setFilter(null);

        assertThat(logged)
                .as("no node has waited in vain as it closed")
                .noneMatch(message -> message.matches("(?s).*(Graceful|Coordinated) shutdown.*timed out.*"));
    }

    @Test
    void worldsSpreadToANewNodeAndComeBackWhenItLeaves() throws Exception {
        List<String> worlds = IntStream.range(0, 6).mapToObj(i -> "room " + i).toList();
        Map<String, BlockingQueue<Note>> heard = new HashMap<>();
        for (String world : worlds) {
            heard.put(world, new LinkedBlockingQueue<>());
            first.subscribe(
                            world,
                            Note.class,
                            heard.get(world)::add,
                            () -> heard.get(world).add(new Note(-1)))
                    .join();
            first.send(world, new Note(1)).join();
        }
        try (Node second = builder().seeds(List.of(first.address())).start()) {
            Shop.await(() -> second.runningWorlds().size() == 3);
            assertThat(first.runningWorlds()).doesNotContainAnyElementsOf(second.runningWorlds());
            worlds.stream()
                    .map(world -> second.send(world, new Note(2)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        Shop.await(() -> first.runningWorlds().containsAll(worlds));

        for (String world : worlds) {
            first.send(world, new Note(3)).join();
            assertThat(Shop.look(first, world).notes()).containsExactly(1, 2, 3);
            for (int number = 1; number <= 3; number++) {
                assertThat(heard.get(world).take().number()).isEqualTo(number);
            }
        }
    }

    /** Connects to the first node as one would that trusts it, and has these keys. */
    private static void shakeHands(Path keys) throws Exception {
        char[] password = "secret".toCharArray();
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(keys == null ? null : KeyStore.getInstance(keys.toFile(), password), password);
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        URI address = URI.create("tls://" + first.address());
        try (SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket(address.getHost(), address.getPort())) {
            socket.startHandshake();
            // A client hears that it was refused only after the handshake.
            socket.shutdownOutput();
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aNodeTalksOnlyToThoseWhoseCertificateItTrusts() throws Exception {
        Path others = makeKeys("others.p12");

        assertThatIOException().isThrownBy(() -> shakeHands(null));
        assertThatIOException().isThrownBy(() -> shakeHands(others));
        assertThatNoException().isThrownBy(() -> shakeHands(folder.resolve("keys.p12")));
    }

    record Dice(int sides) {}

    record Roll(int value) {}

    private static Sweep<Dice> sweep(Runnable onRun) {
        return Sweep.of(
                        List.of(new Dice(6), new Dice(0), new Dice(20)),
                        dice -> app -> {
                            onRun.run();
                            app.addResource(dice);
                        },
                        Roll.class,
                        world -> new Roll(world.random("dice")
                                .nextInt(world.resource(Dice.class).sides())))
                .steps(1)
                .replicates(10)
                .threads(1)
                .reportTo(Writer.nullWriter());
    }

    @Test
    void aSharedSweepWritesTheBytesOfOneMachineOnEachNode() throws Exception {
        Path alone = folder.resolve("alone.csv");
        assertThat(sweep(() -> {}).run(alone)).hasSize(10);
        AtomicInteger runs = new AtomicInteger();
        Phaser bothHaveBegun = new Phaser(2);
        try (Node second = builder().seeds(List.of(first.address())).start()) {
            List<FutureTask<Path>> sweeps = Stream.of(first, second)
                    .map(node -> new FutureTask<>(() -> {
                        Path file = Files.createTempDirectory(folder, "node").resolve("rolls.csv");
                        AtomicBoolean hasBegun = new AtomicBoolean();
                        assertThat(sweep(() -> {
                                            runs.incrementAndGet();
                                            if (!hasBegun.getAndSet(true)) {
                                                bothHaveBegun.arriveAndAwaitAdvance();
                                            }
                                        })
                                        .sharedBy(SharedRuns.on(node))
                                        .run(file))
                                .hasSize(10);
                        return file;
                    }))
                    .toList();
            sweeps.forEach(task -> new Thread(task).start());
            for (FutureTask<Path> task : sweeps) {
                assertThat(task.get()).hasSameBinaryContentAs(alone);
            }
        }
        // Each node repeats the ten that failed.
        assertThat(runs).hasValue(30 + 2 * 10);
        assertThat(Journals.count(first, "SELECT COUNT(*) FROM heddle_sweep_chunks"))
                .isZero();
    }
}
