package dev.heddle.bench.footprint;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * An app that uses each everyday feature in every frame. Its lambdas, the values that it passes and its varargs arrays
 * are all made beforehand, so what a frame allocates is the engine's.
 */
final class BusyApp {
    private record Heat(int degrees) {}

    private record Leader(int rank) {}

    private record Spark(int brightness) {}

    private record Stunned(int frames) {}

    private record Ping(int weight) {}

    /** The resource in which systems count what they saw. */
    private static final class Tally {
        long heated;
        long lookups;
        long messages;
        long events;
        long stepNanos;
        long sparksDespawned;
        long stunsRemoved;
    }

    private static final int ENTITIES = 10_000;
    private static final int SPARKS = 10;
    private static final Duration STEP = Duration.ofMillis(10);
    private static final Heat HOT = new Heat(1);
    private static final Heat COLD = new Heat(0);
    private static final Ping PING = new Ping(1);
    private static final Object[] SPARK = {new Spark(1)};
    private static final Object[] STUN = {new Stunned(1)};
    private static final Class<?>[] STUN_TYPE = {Stunned.class};

    private final App app;
    private final Entity leader;
    private long frames;

    BusyApp(int threads) {
        app = App.builder()
                .threads(threads)
                // Otherwise so cheap a frame might never reach a second thread.
                .alwaysParallel()
                .fixedStep(STEP)
                .addResource(new Tally())
                .addObserver(Ping.class, "observe", BusyApp::observe)
                .addSystem(Stage.FIXED_UPDATE, "step", BusyApp::step)
                .addSystem(Stage.UPDATE, "heat", BusyApp::heat)
                .addSystem(Stage.UPDATE, "cool", BusyApp::cool)
                .addSystem(Stage.UPDATE, "look up", this::lookUp)
                .addSystem(Stage.UPDATE, "announce", BusyApp::announce)
                .addSystem(Stage.UPDATE, "listen", BusyApp::listen)
                .addSystem(Stage.UPDATE, "strike", this::strike)
                .addSystem(Stage.POST_UPDATE, "recover", this::recover)
                .build();
        app.world().spawnBatch(ENTITIES, index -> COLD);
        leader = app.world().spawn(new Leader(1));
    }

    void run(int count) {
        for (int frame = 0; frame < count; frame++) {
            app.inbox().send(PING);
            app.advance(STEP);
        }
        frames += count;
    }

    /** Throws unless every feature did its work in every frame. */
    void closeAndCheck() {
        app.close();
        Tally tally = app.world().resource(Tally.class);
        expect("heated rows", tally.heated, frames * ENTITIES);
        expect("lookups", tally.lookups, frames);
        expect("messages", tally.messages, frames);
        expect("events", tally.events, frames * 2);
        expect("nanoseconds of fixed steps", tally.stepNanos, frames * STEP.toNanos());
        expect("despawns", tally.sparksDespawned, frames * SPARKS);
        expect("removals", tally.stunsRemoved, frames);
        expect("entities", app.world().entityCount(), ENTITIES + 1);
    }

    private static void expect(String what, long actual, long expected) {
        if (actual != expected) {
            throw new AssertionError("There were " + actual + " " + what + ", not " + expected);
        }
    }

    private static Consumer<Ping> observe(SystemSetup system) {
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        return ping -> tally.get().events += ping.weight();
    }

    private static Runnable step(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        return () -> tally.get().stepNanos += time.get().delta().toNanos();
    }

    private static Runnable heat(SystemSetup system) {
        Query query = system.query();
        Write<Heat> heat = query.write(Heat.class);
        Consumer<Row> body = row -> heat.set(row, HOT);
        return () -> query.parallelForEach(body);
    }

    private static Runnable cool(SystemSetup system) {
        Query query = system.query();
        Write<Heat> heat = query.write(Heat.class);
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        Consumer<Row> body = row -> {
            tally.get().heated += heat.get(row).degrees();
            heat.set(row, COLD);
        };
        return () -> query.forEach(body);
    }

    private Runnable lookUp(SystemSetup system) {
        Query leaders = system.query();
        Read<Leader> rank = leaders.read(Leader.class);
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        return () -> tally.get().lookups +=
                rank.get(requireNonNull(leaders.get(leader))).rank();
    }

    private static Runnable announce(SystemSetup system) {
        MessageWriter<Ping> pings = system.writeMessages(Ping.class);
        return () -> pings.write(PING);
    }

    private static Runnable listen(SystemSetup system) {
        MessageReader<Ping> pings = system.readMessages(Ping.class);
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        Consumer<Ping> body = ping -> tally.get().messages += ping.weight();
        return () -> pings.forEach(body);
    }

    private Runnable strike(SystemSetup system) {
        Commands commands = system.commands();
        return () -> {
            for (int spark = 0; spark < SPARKS; spark++) {
                commands.spawn(SPARK);
            }
            commands.insert(leader, STUN);
            commands.trigger(PING);
        };
    }

    private Runnable recover(SystemSetup system) {
        Query sparks = system.query().with(Spark.class);
        Query stunned = system.query().with(Stunned.class);
        Commands commands = system.commands();
        WriteResource<Tally> tally = system.writeResource(Tally.class);
        Consumer<Row> despawn = row -> row.commands().despawn(row.entity());
        return () -> {
            tally.get().sparksDespawned += sparks.count();
            tally.get().stunsRemoved += stunned.count();
            sparks.parallelForEach(despawn);
            commands.remove(leader, STUN_TYPE);
        };
    }
}
