package dev.heddle.examples.arena;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.examples.arena.Arena.Follows;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Arena.Velocity;
import dev.heddle.prefab.Prefab;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** How players come and go. Each has a {@link Token}, and either has a {@link Seat} or is {@link Away}. */
final class Players {
    /** The connection that steers a player. The world knows only its number, so that all of the world can be saved. */
    record Seat(long connection) {}

    /** Since when, in the app's own time, which stands still while the server is down. */
    record Away(long sinceNanos) {}

    private static final Prefab PLAYER = Prefab.named("player").with(Velocity.STILL);

    /** The name of the delay that removes a player who is away. */
    private static final String EXPIRY = "expiry";

    private Players() {}

    static void addTo(App.Builder app, Limits limits) {
        app.addPlugin(PLAYER)
                .addIndex(Seat.class)
                .addIndex(Token.class)
                .addObserver(Input.Join.class, "join", system -> join(system, limits.players()))
                .addObserver(Input.Rejoin.class, "rejoin", Players::rejoin)
                .addObserver(Input.Leave.class, "leave", system -> withPlayer(system, World::despawn))
                .addObserver(Input.Disconnect.class, "disconnect", system -> withPlayer(system, Players::unseat))
                .onAdded(Away.class, "expire", system -> {
                    World world = system.world();
                    return away -> expire(world, away.entity(), limits);
                });
    }

    /** For a restored world, whose connections ended with the process that saved it. */
    static void unseatAll(World world, Limits limits) {
        // The limit may be another than when they left.
        world.query().with(Away.class).forEach(row -> expire(world, row.entity(), limits));
        world.query().with(Seat.class).forEach(row -> unseat(world, row.entity()));
    }

    private static Consumer<Input.Join> join(SystemSetup system, int mostPlayers) {
        World world = system.world();
        Query players = system.query().with(Token.class);
        RandomGenerator random = system.random();
        MessageWriter<Reply> replies = system.writeMessages(Reply.class);
        return join -> {
            if (players.count() >= mostPlayers) {
                replies.write(new Reply.Dismiss(join.connection(), Goodbye.FULL));
                return;
            }
            Position start = new Position(random.nextFloat(Arena.SIZE), random.nextFloat(Arena.SIZE));
            Entity player = world.spawn(PLAYER, join.token(), new Seat(join.connection()), start);
            replies.write(new Reply.Admit(join.connection(), player, join.token()));
        };
    }

    private static Consumer<Input.Rejoin> rejoin(SystemSetup system) {
        World world = system.world();
        MessageWriter<Reply> replies = system.writeMessages(Reply.class);
        return rejoin -> {
            Entity player = world.find(rejoin.token()).orElse(null);
            if (player == null) {
                replies.write(new Reply.Dismiss(rejoin.connection(), Goodbye.UNKNOWN_TOKEN));
                return;
            }
            // A client often knows before the server does that its old connection is dead.
            Seat old = world.get(player, Seat.class);
            if (old != null) {
                replies.write(new Reply.Dismiss(old.connection(), Goodbye.REPLACED));
            }
            world.remove(player, Away.class);
            world.apply(commands -> commands.cancelDelay(player, EXPIRY));
            world.insert(player, new Seat(rejoin.connection()), Velocity.STILL);
            replies.write(new Reply.Admit(rejoin.connection(), player, rejoin.token()));
        };
    }

    /** A connection that was refused or replaced has no player, and its last input does nothing. */
    private static Consumer<Input> withPlayer(SystemSetup system, BiConsumer<World, Entity> action) {
        World world = system.world();
        return input -> world.find(new Seat(input.connection())).ifPresent(player -> action.accept(world, player));
    }

    private static void unseat(World world, Entity player) {
        world.remove(player, Seat.class, Follows.class);
        world.insert(player, new Away(world.resource(Time.class).elapsed().toNanos()), Velocity.STILL);
    }

    private static void expire(World world, Entity player, Limits limits) {
        Duration away = world.resource(Time.class)
                .elapsed()
                .minusNanos(requireNonNull(world.get(player, Away.class)).sinceNanos());
        Duration left = limits.timeToReturn().minus(away);
        world.apply(commands -> commands.after(
                left.isNegative() ? Duration.ZERO : left, player, EXPIRY, later -> later.despawn(player)));
    }
}
