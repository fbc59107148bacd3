package dev.heddle.examples.arena;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Arena.Velocity;
import dev.heddle.examples.arena.Client.DismissedException;
import dev.heddle.examples.arena.Client.Welcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Starts servers and clients on loopback, and closes them after each test. */
abstract class ArenaFixture {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** Longer than any test may run. */
    static final Duration NEVER = Duration.ofHours(1);

    static final Limits ROOMY = new Limits(100, 100, 1 << 20, NEVER, NEVER);

    @TempDir
    Path folder;

    Server server;
    InetSocketAddress address;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    Path checkpoint() {
        return folder.resolve("arena.checkpoint");
    }

    void start(Limits limits) throws IOException {
        start(limits, () -> {});
    }

    void start(Limits limits, Runnable afterEachTick) throws IOException {
        server = closeLater(new Server(ANY_PORT, checkpoint(), limits));
        address = server.address();
        var unused = server.start(loop -> loop.afterEachFrame(afterEachTick));
    }

    Client connect() throws IOException {
        return closeLater(new Client(new Socket(), address));
    }

    <T> T ask(Function<World, T> question) {
        return server.app.inbox().call(question).join();
    }

    /** Asks once a tick. */
    void await(Predicate<World> condition) throws InterruptedException {
        while (!ask(condition::test)) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    void awaitVelocity(Welcome player, Velocity velocity) throws InterruptedException {
        await(world -> velocity.equals(world.get(entityOf(player), Velocity.class)));
    }

    static Entity entityOf(Welcome welcome) {
        return Entity.fromBits(welcome.player());
    }

    static Map<Long, Position> positionsIn(World world) {
        Map<Long, Position> positions = new HashMap<>();
        Query players = world.query();
        Read<Position> position = players.read(Position.class);
        players.forEach(row -> positions.put(row.entity().bits(), position.get(row)));
        return positions;
    }

    static void readUntil(Client client, Predicate<Map<Long, Position>> mirror) throws IOException {
        while (!mirror.test(client.mirror)) {
            client.readChanges();
        }
    }

    /** Steers a player who stands still, and reads until that shows. */
    static void steerAndSeeItMove(Client client, Welcome own) throws IOException {
        Position before = client.mirror.get(own.player());
        client.steer(1, 0);
        readUntil(client, mirror -> !before.equals(mirror.get(own.player())));
    }

    static void assertDismissed(Client client, Goodbye reason) {
        assertRefused(() -> readUntil(client, mirror -> false), reason);
    }

    static void assertRefused(ThrowingCallable attempt, Goodbye reason) {
        assertThatExceptionOfType(DismissedException.class)
                .isThrownBy(attempt)
                .matches(dismissed -> dismissed.code == reason.code, "has the reason " + reason);
    }
}
