package dev.heddle.examples.arena;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Index;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.examples.arena.Players.Seat;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.function.Consumer;

/** The game: players steer about a square whose edges wrap around. */
final class Arena {
    static final Duration TICK = Duration.ofSeconds(1).dividedBy(60);
    static final float SIZE = 1_000;
    static final float TOP_SPEED = 100;

    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {
        static final Velocity STILL = new Velocity(0, 0);

        /** The server has the say: a direction longer than 1 is no faster. */
        static Velocity towards(double dx, double dy) {
            double scale = TOP_SPEED / Math.max(1, Math.sqrt(dx * dx + dy * dy));
            return new Velocity((float) (dx * scale), (float) (dy * scale));
        }
    }

    /** A player who copies the direction of another. */
    record Follows(Entity leader) {}

    private Arena() {}

    static void addTo(App.Builder app) {
        app.fixedStep(TICK)
                .addObserver(Input.Steer.class, "steer", Arena::steer)
                .addRelation(Follows.class, OnDeadTarget.UNLINK)
                .addObserver(Input.Follow.class, "follow", Arena::follow)
                .addSystem(Stage.FIXED_UPDATE, "move", Arena::move);
    }

    private static Consumer<Input.Steer> steer(SystemSetup system) {
        Index<Seat> seats = system.index(Seat.class);
        Query players = system.query();
        Write<Velocity> velocity = players.write(Velocity.class);
        Sources followers = system.sources(Follows.class);
        Commands commands = system.commands();
        return steer -> seats.find(new Seat(steer.connection())).ifPresent(player -> {
            Velocity chosen = Velocity.towards(steer.dx(), steer.dy());
            commands.remove(player, Follows.class);
            velocity.set(requireNonNull(players.get(player)), chosen);
            followers.forEach(player, follower -> velocity.set(requireNonNull(players.get(follower)), chosen));
        });
    }

    /** The id comes from a client, and may be of nobody. The relation then undoes the link. */
    private static Consumer<Input.Follow> follow(SystemSetup system) {
        Index<Seat> seats = system.index(Seat.class);
        Commands commands = system.commands();
        return follow -> seats.find(new Seat(follow.connection()))
                .ifPresent(player -> commands.insert(player, new Follows(follow.leader())));
    }

    private static Runnable move(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query players = system.query();
        Write<Position> position = players.write(Position.class);
        Read<Velocity> velocity = players.read(Velocity.class);
        return () -> {
            float seconds = time.get().delta().toNanos() / 1e9f;
            players.forEach(row -> {
                Position p = position.get(row);
                Velocity v = velocity.get(row);
                // With a plain set, replication would compare the players who stand still in every tick.
                position.setIfDifferent(
                        row, new Position(wrap(p.x() + v.dx() * seconds), wrap(p.y() + v.dy() * seconds)));
            });
        };
    }

    private static float wrap(float coordinate) {
        return (coordinate < 0 ? coordinate + SIZE : coordinate) % SIZE;
    }
}
