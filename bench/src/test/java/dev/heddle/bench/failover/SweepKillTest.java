package dev.heddle.bench.failover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.Node;
import dev.heddle.cluster.SharedRuns;
import dev.heddle.experiment.Sweep;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "heddle.postgres.port", matches = "\\d+")
class SweepKillTest {
    record Dice(int sides) {}

    record Roll(int value) {}

    private static Sweep<Dice> sweep(Runnable onRun) {
        return Sweep.of(
                        List.of(new Dice(6), new Dice(20)),
                        dice -> app -> {
                            onRun.run();
                            app.addResource(dice);
                        },
                        Roll.class,
                        world -> new Roll(world.random("dice")
                                .nextInt(world.resource(Dice.class).sides())))
                .steps(1)
                .replicates(50)
                .threads(2)
                .reportTo(Writer.nullWriter());
    }

    private static Node.Builder node(String url) {
        return Node.builder().database(url).listenOn("127.0.0.1:0");
    }

    /** The node that is killed. It finishes ten runs, and then sticks in the middle of the next. */
    public static void main(String[] args) throws Exception {
        AtomicInteger runs = new AtomicInteger();
        Node node = node(args[0]).seeds(List.of(args[1])).start();
        sweep(() -> {
                    if (runs.incrementAndGet() > 10) {
                        System.out.println("stuck");
                        new CompletableFuture<Void>()
                                .completeOnTimeout(null, 2, TimeUnit.MINUTES)
                                .join();
                        Runtime.getRuntime().halt(1);
                    }
                })
                .threads(1)
                .sharedBy(SharedRuns.on(node))
                .run(Path.of(args[2]));
    }

    @Test
    void theOthersRepeatTheRunOfANodeThatDies(@TempDir Path folder) throws Exception {
        sweep(() -> {}).run(folder.resolve("alone.csv"));
        AtomicInteger runs = new AtomicInteger();
        try (ScratchSchema schema = new ScratchSchema(FaultsTest.urlOf(Integer.getInteger("heddle.postgres.port")));
                Node node = node(schema.url()).start();
                Node third = node(schema.url()).seeds(List.of(node.address())).start()) {
            Path theirs = Files.createDirectory(folder.resolve("theirs")).resolve("shared.csv");
            Process other = NodeProcess.java(
                            SweepKillTest.class, List.of(schema.url(), third.address(), theirs.toString()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                assertThat(other.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("stuck");
                sweep(() -> {
                            if (runs.incrementAndGet() == 50) {
                                other.destroyForcibly();
                            }
                        })
                        .sharedBy(SharedRuns.on(node))
                        .run(folder.resolve("shared.csv"));
            } finally {
                other.destroyForcibly();
            }
        }

        assertThat(folder.resolve("shared.csv")).hasSameBinaryContentAs(folder.resolve("alone.csv"));
        assertThat(runs).hasValue(90);
    }
}
