package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.Shop.Note;
import dev.heddle.experiment.Sweep;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    @BeforeAll
    static void start() throws Exception {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        database = Server.createTcpServer("-tcpPort", "0", "-baseDir", folder.toString(), "-ifNotExists")
                .start();
        url = "jdbc:h2:tcp://127.0.0.1:" + database.getPort() + "/shared;DB_CLOSE_DELAY=-1";
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=node",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        folder.resolve("keys.p12").toString(),
                        "-storepass",
                        "secret")
                .start();
        assertThat(keytool.waitFor()).isZero();
        first = builder().start();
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
