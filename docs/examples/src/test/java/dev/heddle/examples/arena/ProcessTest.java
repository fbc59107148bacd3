package dev.heddle.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Client.Welcome;
import dev.heddle.replication.Replication;
import dev.heddle.snapshot.Snapshot;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs the commands in JVMs of their own. */
class ProcessTest extends ArenaFixture {
    private static final Pattern LISTENING = Pattern.compile("Listening on (\\S+) port (\\d+) ");

    @Test
    void aKilledServerResumesFromItsLastTimedCheckpoint() throws Exception {
        Process process = serve();
        Client client = connect();
        Welcome own = client.join();
        Position position = client.mirror.get(own.player());
        // Another player's moves pace the looks at the file.
        Client pacer = connect();
        Welcome pacing = pacer.join();
        pacer.steer(1, 0);
        while (!isSaved(pacing.token())) {
            pacer.readChanges();
        }
        process.destroyForcibly().waitFor();

        serve();
        // It gets the connection number that the first player had when it was saved, but not that player.
        Client stranger = connect();
        steerAndSeeItMove(stranger, stranger.join());
        Client again = connect();
        assertThat(again.rejoin(own.token())).isEqualTo(own);
        assertThat(again.mirror).hasSize(3).containsEntry(own.player(), position);
        steerAndSeeItMove(again, own);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM.")
    void aTerminatedServerSavesItsLastTickWithNoErrorOrJvmWarning() throws Exception {
        Process process = serve();
        Client client = connect();
        Welcome own = client.join();
        steerAndSeeItMove(client, own);
        process.toHandle().destroy();
        assertDismissed(client, Goodbye.SHUTDOWN);
        process.waitFor();
        assertThat(errors()).doesNotContain("error:", "Exception", "Unsafe", "restricted method");

        try (App saved = load()) {
            // Timed checkpoints have the player seated, or not at all.
            assertThat(saved.world().has(entityOf(own), Players.Away.class)).isTrue();
        }
    }

    @Test
    void aSecondServerIsKeptOffACheckpointInUse() throws Exception {
        start(ROOMY);
        assertThat(launch("--port", "0", "--checkpoint", checkpoint().toString())
                        .waitFor())
                .isEqualTo(1);
        assertThat(errors())
                .contains("error: Another server uses the checkpoint " + checkpoint())
                .doesNotContain("\tat ");
    }

    @Test
    void theLoadCommandReportsTheTicksThatItMeasured() throws Exception {
        Process process = launch("load", "--clients", "5", "--warm-up", "0", "--seconds", "1");
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(errors()).isZero();
        assertThat(output)
                .containsPattern("5 clients, [1-9]\\d* ticks")
                .containsPattern("p50 [\\d.]+ ms, p99 [\\d.]+ ms");
    }

    private Process serve() throws IOException {
        Process process = launch("--port", "0", "--checkpoint", checkpoint().toString());
        BufferedReader output = process.inputReader();
        Matcher listening = LISTENING.matcher(String.valueOf(output.readLine()));
        assertThat(listening.find()).as(errors()).isTrue();
        InetAddress host = InetAddress.getByName(listening.group(1));
        assertThat(host.isLoopbackAddress()).isTrue();
        address = new InetSocketAddress(host, Integer.parseInt(listening.group(2)));
        return process;
    }

    private Process launch(String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(
                java, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(folder.resolve("errors").toFile())
                .start();
        closeLater(() -> process.destroyForcibly().waitFor());
        return process;
    }

    private String errors() throws IOException {
        return Files.readString(folder.resolve("errors"));
    }

    private boolean isSaved(Token token) throws IOException {
        try (App saved = load()) {
            return saved.world().find(token).isPresent();
        }
    }

    private App load() throws IOException {
        App app = Server.build(
                ROOMY, Replication.builder(Protocol.SCHEMA).build(), reply -> {}, never -> {}, Path.of("unused"));
        Snapshot.readFrom(checkpoint()).restoreInto(app);
        return app;
    }
}
