package dev.heddle.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Arena.Velocity;
import dev.heddle.examples.arena.Client.Welcome;
import dev.heddle.examples.arena.Players.Away;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlayTest extends ArenaFixture {
    @Test
    void othersSeeAPlayerJoinSteerAndLeave() throws Exception {
        start(ROOMY);
        Client watcher = connect();
        long watching = watcher.join().player();
        Client client = connect();
        long player = client.join().player();
        assertThat(client.mirror).containsOnlyKeys(watching, player);
        assertThat(watcher.readChanges()).containsOnlyKeys(player);

        Position start = client.mirror.get(player);
        client.steer(0, 1);
        Position moved = watcher.readChanges().get(player);
        assertThat(moved.x()).isEqualTo(start.x());
        assertThat(moved.y()).isNotEqualTo(start.y());

        client.leave();
        assertDismissed(client, Goodbye.LEFT);
        readUntil(watcher, mirror -> !mirror.containsKey(player));
        assertThat(ask(ArenaFixture::positionsIn)).containsOnlyKeys(watching);
    }

    @Test
    void playersWhoStandStillAreNotSentAgain() throws Exception {
        start(ROOMY);
        connect().join();
        Client mover = connect();
        long moving = mover.join().player();
        mover.steer(1, 1);
        for (int tick = 0; tick < 10; tick++) {
            assertThat(mover.readChanges()).containsOnlyKeys(moving);
        }
        assertThat(mover.mirror).hasSize(2);
        // A second player would add 13 bytes.
        assertThat(mover.read(Protocol.UPDATE).remaining()).isBetween(25, 30);
    }

    @Test
    void noDirectionIsFasterThanTheTopSpeed() throws Exception {
        start(ROOMY);
        Client client = connect();
        Welcome own = client.join();
        client.steer(-Float.MAX_VALUE, 0);
        client.readChanges();
        Velocity velocity = ask(world -> world.get(entityOf(own), Velocity.class));
        assertThat(velocity).isEqualTo(new Velocity(-Arena.TOP_SPEED, 0));
    }

    @Test
    void everyMirrorEqualsTheServersState() throws Exception {
        start(ROOMY);
        Random random = new Random(1);
        List<Client> clients = new ArrayList<>();
        List<Welcome> players = new ArrayList<>();
        for (int round = 1; round <= 18; round++) {
            Client newcomer = connect();
            players.add(newcomer.join());
            clients.add(newcomer);
            clients.get(random.nextInt(clients.size())).steer(random.nextFloat(-1, 1), random.nextFloat(-1, 1));
            if (round % 3 == 0) {
                int leaver = random.nextInt(clients.size());
                clients.remove(leaver).leave();
                players.remove(leaver);
            }
        }
        await(world -> world.entityCount() == players.size());
        for (int i = 0; i < clients.size(); i++) {
            // Each is first seen to obey a later order, so that no earlier one is still on its way.
            clients.get(i).steer(1, 0);
            awaitVelocity(players.get(i), new Velocity(Arena.TOP_SPEED, 0));
            clients.get(i).steer(0, 0);
            awaitVelocity(players.get(i), Velocity.STILL);
        }

        long last = connect().join().player();
        for (Client client : clients) {
            readUntil(client, mirror -> mirror.containsKey(last));
            assertThat(client.mirror).hasSize(13).isEqualTo(ask(ArenaFixture::positionsIn));
        }
    }

    @Test
    void aTokenGetsItsPlayerBackAfterALostConnection() throws Exception {
        start(ROOMY);
        Client first = connect();
        Welcome own = first.join();
        first.close();
        await(world -> world.has(entityOf(own), Away.class));

        Client second = connect();
        assertThat(second.rejoin(own.token())).isEqualTo(own);
        steerAndSeeItMove(second, own);
        boolean away = ask(world -> world.has(entityOf(own), Away.class));
        assertThat(away).isFalse();
    }

    @Test
    void aTokenTakesItsPlayerFromAConnectionThatIsStillOpen() throws Exception {
        start(ROOMY);
        Client first = connect();
        Welcome own = first.join();
        Client second = connect();
        assertThat(second.rejoin(own.token())).isEqualTo(own);
        assertDismissed(first, Goodbye.REPLACED);
        steerAndSeeItMove(second, own);
    }

    @Test
    void aTokenThatIsOneBitOffGetsNobody() throws Exception {
        start(ROOMY);
        Token token = connect().join().token();
        assertRefused(() -> connect().rejoin(new Token(token.high(), token.low() ^ 1)), Goodbye.UNKNOWN_TOKEN);
    }

    @Test
    void aPlayerWhoDoesNotReturnGoes() throws Exception {
        start(new Limits(10, 10, ROOMY.backlogBytes(), NEVER, Duration.ofMillis(100)));
        Client gone = connect();
        Welcome own = gone.join();
        Client watcher = connect();
        long watching = watcher.join().player();
        gone.close();
        readUntil(watcher, mirror -> !mirror.containsKey(own.player()));
        assertThat(watcher.mirror).containsOnlyKeys(watching);
        assertRefused(() -> connect().rejoin(own.token()), Goodbye.UNKNOWN_TOKEN);
    }

    @Test
    void aFollowerTurnsWithItsLeaderUntilThatLeaves() throws Exception {
        start(ROOMY);
        Client leader = connect();
        Welcome leading = leader.join();
        Client follower = connect();
        Welcome own = follower.join();
        follower.follow(leading.player());
        await(world -> world.has(entityOf(own), Arena.Follows.class));
        leader.steer(0, 1);
        awaitVelocity(own, new Velocity(0, Arena.TOP_SPEED));
        leader.leave();
        await(world -> !world.has(entityOf(own), Arena.Follows.class));
    }

    @Test
    void theMostPlayersAtOnceAreWrittenToAFile() throws Exception {
        start(ROOMY);
        connect().join();
        connect().join();
        server.close();
        assertThat(Path.of(checkpoint() + ".peak")).hasContent("2");
    }
}
