package dev.heddle.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.examples.arena.Arena.Velocity;
import dev.heddle.examples.arena.Client.Welcome;
import dev.heddle.examples.arena.Players.Away;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadClientTest extends ArenaFixture {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a byte too long,         true,  00000012",
        "the greatest length,     false, ffffffff",
        "empty,                   true,  00000000",
        "an unknown type,         true,  00000001 63",
        "a server's type,         false, 00000002 13 01",
        "too few fields,          true,  00000005 03 3f800000",
        "too many fields,         false, 00000002 01 00",
        "NaN,                     true,  00000009 03 7fc00000 00000000",
        "infinity,                true,  00000009 03 00000000 7f800000",
        "steering before joining, false, 00000009 03 3f800000 00000000",
        "leaving before joining,  false, 00000001 04",
        "joining twice,           true,  00000001 01",
        "rejoining after joining, true,  00000011 02 0000000000000001 0000000000000002",
        "a join behind a fault,   false, 00000000 00000001 01"
    })
    void aMalformedFrameClosesOnlyItsConnection(String fault, boolean joinFirst, String hex) throws Exception {
        start(ROOMY);
        Client good = connect();
        Welcome own = good.join();
        Client bad = connect();
        if (joinFirst) {
            bad.join();
        }
        bad.send(HexFormat.of().parseHex(hex.replace(" ", "")));
        assertDismissed(bad, Goodbye.MALFORMED);
        assertThatThrownBy(bad::readChanges).isInstanceOf(EOFException.class);

        steerAndSeeItMove(good, own);
        assertThat(good.mirror).as(fault).hasSize(joinFirst ? 2 : 1);
    }

    @Test
    void aClientThatDoesNotReadIsDroppedWhileOthersPlayOn() throws Exception {
        start(new Limits(100, 100, 8 * 1024, NEVER, NEVER));
        Socket narrow = new Socket();
        narrow.setReceiveBufferSize(1024);
        Client slow = closeLater(new Client(narrow, address));
        Welcome own = slow.join();
        List<Client> others = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            Client other = connect();
            other.askToJoin();
            other.steer(1, 0);
            others.add(other);
        }
        for (Client other : others) {
            other.readWelcome();
        }

        CompletableFuture<Boolean> away = CompletableFuture.completedFuture(false);
        while (!away.getNow(false)) {
            if (away.isDone() && !away.join()) {
                away = server.app.inbox().call(world -> world.has(entityOf(own), Away.class));
            }
            readATick(others);
        }
        readATick(others);
        assertThatThrownBy(() -> readUntil(slow, mirror -> false)).isInstanceOf(EOFException.class);

        Client again = connect();
        assertThat(again.rejoin(own.token())).isEqualTo(own);
        assertThat(again.mirror).hasSize(31);
    }

    private static void readATick(List<Client> clients) throws IOException {
        for (Client client : clients) {
            client.readChanges();
        }
    }

    @Test
    void aFloodCostsNobodyTheirSteeringAndTheFlooderNotItsLeave() throws Exception {
        CompletableFuture<Void> hold = new CompletableFuture<>();
        CompletableFuture<Void> held = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        start(ROOMY, () -> {
            if (hold.isDone()) {
                held.complete(null);
                release.join();
            }
        });
        closeLater(() -> release.complete(null));
        Client flooder = connect();
        Welcome flooding = flooder.join();
        Client other = connect();
        Welcome own = other.join();

        // With the loop held nothing is drained, so the flooder's quota is certainly spent when its leave is read.
        hold.complete(null);
        held.join();
        flooder.send(flood());
        other.steer(0, 1);
        flooder.leave();
        assertDismissed(flooder, Goodbye.LEFT);
        release.complete(null);

        awaitVelocity(own, new Velocity(0, Arena.TOP_SPEED));
        readUntil(other, mirror -> !mirror.containsKey(flooding.player()));
        assertThat(other.mirror).containsOnlyKeys(own.player());
    }

    @Test
    void theLastDirectionOfAFloodIsTheOneThatHolds() throws Exception {
        start(ROOMY);
        Client flooder = connect();
        Welcome own = flooder.join();
        flooder.send(flood());
        flooder.steer(0, -1);
        Velocity last = new Velocity(0, -Arena.TOP_SPEED);
        awaitVelocity(own, last);
        Velocity aTickLater = ask(world -> world.get(entityOf(own), Velocity.class));
        assertThat(aTickLater).isEqualTo(last);
    }

    /** More steering than the whole inbox holds. */
    private static byte[] flood() {
        byte[] steer = Protocol.frame(Protocol.STEER, Protocol.STEER_BYTES)
                .putFloat(1)
                .putFloat(0)
                .array();
        ByteBuffer flood = ByteBuffer.allocate(50_000 * steer.length);
        while (flood.hasRemaining()) {
            flood.put(steer);
        }
        return flood.array();
    }

    @Test
    void connectionsPastTheLimitAreRefusedUntilOneEnds() throws Exception {
        start(new Limits(1, 10, ROOMY.backlogBytes(), NEVER, NEVER));
        Client first = connect();
        first.join();
        assertDismissed(connect(), Goodbye.FULL);
        first.leave();
        await(world -> world.entityCount() == 0);
        Client next = connect();
        long player = next.join().player();
        assertThat(next.mirror).containsOnlyKeys(player);
    }

    @Test
    void playersPastTheLimitAreRefusedButThoseAwayMayReturn() throws Exception {
        start(new Limits(10, 1, ROOMY.backlogBytes(), NEVER, NEVER));
        Client first = connect();
        Welcome own = first.join();
        first.close();
        await(world -> world.has(entityOf(own), Away.class));
        assertRefused(() -> connect().join(), Goodbye.FULL);
        assertThat(connect().rejoin(own.token())).isEqualTo(own);
    }

    @Test
    void aConnectionThatNeverJoinsIsClosed() throws Exception {
        start(new Limits(10, 10, ROOMY.backlogBytes(), Duration.ofMillis(50), NEVER));
        assertDismissed(connect(), Goodbye.NEVER_JOINED);
    }
}
