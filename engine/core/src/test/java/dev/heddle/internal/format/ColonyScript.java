package dev.heddle.internal.format;

import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.valuesOf;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Sender;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.internal.format.ColonyTypes.Alert;
import dev.heddle.internal.format.ColonyTypes.Ant;
import dev.heddle.internal.format.ColonyTypes.Badge;
import dev.heddle.internal.format.ColonyTypes.Bite;
import dev.heddle.internal.format.ColonyTypes.Caste;
import dev.heddle.internal.format.ColonyTypes.Cell;
import dev.heddle.internal.format.ColonyTypes.Census;
import dev.heddle.internal.format.ColonyTypes.Fuse;
import dev.heddle.internal.format.ColonyTypes.Hatch;
import dev.heddle.internal.format.ColonyTypes.Health;
import dev.heddle.internal.format.ColonyTypes.Journal;
import dev.heddle.internal.format.ColonyTypes.Losses;
import dev.heddle.internal.format.ColonyTypes.Nest;
import dev.heddle.internal.format.ColonyTypes.Position;
import dev.heddle.internal.format.ColonyTypes.Season;
import dev.heddle.internal.format.ColonyTypes.Spark;
import dev.heddle.internal.format.ColonyTypes.Store;
import dev.heddle.internal.format.ColonyTypes.Uptime;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.time.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Drives the {@link Colony}, and puts its state into words. */
final class ColonyScript {
    static final String PREFIX = "version1.colony.";

    private ColonyScript() {}

    /**
     * How the files were made: this ran with the first release's jars on the class path, and an empty folder as its
     * argument. Never write them again. A later release adds files of its own.
     */
    public static void main(String[] folder) throws IOException {
        Function<String, Path> file = name -> Path.of(folder[0], PREFIX + name);
        App app = Colony.build(2);
        try (Recording recording = Recording.start(app, file.apply("whole.log.bin"))) {
            app.start();
            Snapshot.take(app).writeTo(file.apply("started.snapshot"));
            play(app, 11);
            Snapshot paused = Snapshot.take(app);
            paused.writeTo(file.apply("paused.snapshot"));
            app.inbox().send(new Hatch("undone", 77));
            play(app, 3);
            paused.restoreInto(app);
            play(app, 21);
            app.inbox().send(new Hatch("last", 78));
            app.close();
            requireNoGaps(recording);
        }
        Files.write(file.apply("whole.txt"), describe(app));

        app = Colony.build(2);
        play(app, 9);
        try (Recording recording = Recording.start(app, file.apply("sparse.log.bin"), 5)) {
            play(app, 11);
            Snapshot.take(app).writeTo(file.apply("late.snapshot"));
            play(app, 12);
            app.inbox().submit(Commands::closeApp);
            play(app, 1);
            requireNoGaps(recording);
        }
        Files.write(file.apply("sparse.txt"), describe(app));

        for (String name : List.of("started", "paused", "late")) {
            try (App restored = Colony.build(1)) {
                Snapshot.readFrom(file.apply(name + ".snapshot")).restoreInto(restored);
                Files.write(file.apply(name + ".txt"), runOn(restored));
            }
        }
    }

    private static void requireNoGaps(Recording recording) {
        if (!recording.gaps().isEmpty()) {
            throw new IllegalStateException("The script must send only what a log can hold: " + recording.gaps());
        }
    }

    /** The state of an app, what its systems see in the next frames, and its state after them. */
    static List<String> runOn(App app) {
        List<String> lines = describe(app);
        for (int i = 0; i < 12; i++) {
            play(app, 1);
            lines.add(frameOf(app) + ": " + app.world().resource(Journal.class).lastPage());
        }
        lines.addAll(describe(app));
        return lines;
    }

    private static int frameOf(App app) {
        return (int) app.world().resource(Time.class).frame();
    }

    /** Runs frames, whose inputs depend on their numbers alone. */
    private static void play(App app, int frames) {
        for (int i = 0; i < frames; i++) {
            int frame = frameOf(app);
            send(app, frame);
            if (frame % 7 == 5) {
                app.beginFrame(Duration.ofMillis(9));
                app.runFixedStep(Duration.ofMillis(4));
                app.runFixedStep(Duration.ofMillis(6));
                app.endFrame();
            } else {
                // Frames have no step, one or several, and one frame is longer than the catch-up cap.
                app.advance(Duration.ofMillis(frame == 22 ? 400 : 3 + frame % 4 * 8));
            }
        }
    }

    private static void send(App app, int frame) {
        switch (frame % 16) {
            case 1 -> app.inbox().send(new Hatch("egg " + frame, 20));
            case 2 -> app.inbox().sendNamed("bite", 4);
            case 3 -> app.setSpeed(2);
            case 4 ->
                app.inbox().submit(commands -> {
                    commands.spawn(new Ant("stranger", new Cell(7, 7), null), new Badge(20), new Health(9));
                    commands.trigger(new Bite(20, 5));
                });
            case 6 -> {
                // The call only reads, so it leaves no gap. Its answer does not matter.
                var unused = app.inbox().call(World::entityCount);
                app.setSpeed(0.75);
            }
            case 9 -> app.setPaused(true);
            case 10, 13 -> {
                try (Sender sender = app.newSender(2)) {
                    sender.send(new Bite(20, 6));
                    sender.sendNamed("bite", 5);
                }
            }
            case 12 -> app.setPaused(false);
            default -> {}
        }
    }

    /** Floats appear as their bits, because JDKs differ in how they print them. */
    static List<String> describe(App app) {
        World world = app.world();
        Time time = world.resource(Time.class);
        Census census = world.resource(Census.class);
        List<String> lines = new ArrayList<>();
        lines.add("frame " + time.frame() + ", steps " + time.steps() + ", virtual " + time.virtualElapsed() + ", real "
                + time.realElapsed() + ", left over " + time.leftOver() + ", paused " + app.isPaused() + ", uptime "
                + world.resource(Uptime.class).watch().elapsed());
        lines.add(world.findResource(Season.class) + " " + world.findResource(Alert.class) + " "
                + world.resource(Losses.class) + " " + world.resource(Journal.class));
        List<Integer> bits = new ArrayList<>();
        valuesOf(world, Position.class).forEach(at -> bits.add(Arrays.hashCode(new float[] {at.x(), at.y()})));
        lines.add(
                world.entityCount() + " entities, census " + census.count() + " " + Double.toHexString(census.sumOfX())
                        + ", positions " + bits.hashCode() + ", order "
                        + entitiesWith(world, Position.class).toString().hashCode());
        world.query().without(Position.class).forEach(row -> lines.add(describe(world, row.entity())));
        return lines;
    }

    private static String describe(World world, Entity entity) {
        StringBuilder line = new StringBuilder(entity.toString());
        for (Class<?> type : List.of(
                Nest.class,
                Ant.class,
                Badge.class,
                Health.class,
                Caste.class,
                Cell.class,
                Spark.class,
                Parent.class,
                DespawnOnExit.class)) {
            if (world.has(entity, type)) {
                line.append(' ').append(world.get(entity, type));
            }
        }
        if (world.has(entity, Store.class)) {
            line.append(" grains ").append(world.get(entity, Store.class).grains);
        }
        if (world.has(entity, Fuse.class)) {
            line.append(" fuse ").append(world.get(entity, Fuse.class).timer().remaining());
        }
        if (world.has(entity, Children.class)) {
            line.append(" children ").append(Hierarchy.childrenOf(world, entity));
        }
        return line.toString();
    }
}
