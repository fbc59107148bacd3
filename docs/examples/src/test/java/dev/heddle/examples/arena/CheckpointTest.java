package dev.heddle.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Client.Welcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckpointTest extends ArenaFixture {
    @Test
    void aCleanShutdownResumesExactlyWhereItStopped() throws Exception {
        start(ROOMY);
        Client client = connect();
        Welcome own = client.join();
        steerAndSeeItMove(client, own);
        Client leaver = connect();
        leaver.join();
        leaver.leave();
        assertDismissed(leaver, Goodbye.LEFT);
        server.close();
        assertDismissed(client, Goodbye.SHUTDOWN);
        Map<Long, Position> last = positionsIn(server.app.world());

        start(ROOMY);
        Client again = connect();
        assertThat(again.rejoin(own.token())).isEqualTo(own);
        assertThat(again.mirror).containsOnlyKeys(own.player()).isEqualTo(last);
        steerAndSeeItMove(again, own);
    }

    @Test
    void resumedPlayersWhoDoNotReturnGo() throws Exception {
        start(ROOMY);
        Welcome own = connect().join();
        server.close();

        start(new Limits(10, 10, ROOMY.backlogBytes(), NEVER, Duration.ofMillis(100)));
        await(world -> world.entityCount() == 0);
        assertRefused(() -> connect().rejoin(own.token()), Goodbye.UNKNOWN_TOKEN);
    }

    @Test
    void aDamagedCheckpointStopsTheStartAndIsKept() throws Exception {
        start(ROOMY);
        connect().join();
        server.close();
        byte[] damaged = Files.readAllBytes(checkpoint());
        damaged[damaged.length / 2] ^= 1;
        Files.write(checkpoint(), damaged);

        assertThatIOException()
                .isThrownBy(() -> start(ROOMY))
                .withMessageContainingAll("Cannot resume", checkpoint().toString(), "move it away");
        assertThat(checkpoint()).hasBinaryContent(damaged);
    }

    @Test
    void aCheckpointThatCannotBeWrittenStopsTheStart() throws Exception {
        Path underAFile = Files.createFile(folder.resolve("file")).resolve("checkpoint");
        assertThatIOException()
                .isThrownBy(() -> closeLater(new Server(ANY_PORT, underAFile, ROOMY)))
                .withMessageContainingAll("Cannot write", underAFile.toString());
    }

    @Test
    void aPortInUseStopsTheStartBeforeAnyFileIsWritten() throws Exception {
        start(ROOMY);
        Path other = folder.resolve("other");
        assertThatIOException()
                .isThrownBy(() -> closeLater(new Server(address, other, ROOMY)))
                .withMessageContainingAll("Cannot listen", "port " + address.getPort());
        assertThat(other).doesNotExist();
    }
}
