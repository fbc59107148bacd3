package dev.heddle.support;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;

import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Conditions;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import dev.heddle.time.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;

/**
 * An app that uses every kind of state that a snapshot holds. Each system folds all that it sees into a diary, in
 * order, so two runs that differ in any way end with different worlds.
 */
public final class Village {
    public enum Season {
        SUMMER,
        WINTER
    }

    public enum Mood {
        CALM,
        ANGRY
    }

    public record Place(float x, double y) {}

    public record Home(Place place, Entity neighbour, String street) {}

    public record Bag(List<String> items, Timer hunger) {}

    public record Rumour(Entity about, int age) {}

    public record Visitor(int number) {}

    public record Diary(long digest) {}

    private static final Duration FRAME = Duration.ofMillis(7);

    private Village() {}

    public static Plugin plugin(long seed) {
        return app -> app.seed(seed)
                .fixedStep(Duration.ofMillis(20))
                .addPlugin(Hierarchy.plugin())
                .addPlugin(States.startingIn(Season.SUMMER))
                .snapshotRules(rules -> rules.declare(Asleep.class, Mood.class, Home.class, DespawnOnExit.class))
                .addResource(new Diary(0))
                .addSystem(Stage.STARTUP, "found", Village::found)
                .addOnce(UPDATE, "bless", Village::bless)
                .addSystem(Stage.FIRST, "notice", Village::notice)
                .addSystem(Stage.FIXED_UPDATE, "gossip", Village::gossip)
                .addSystem(UPDATE, "live", Village::live)
                .addSystem(Stage.POST_UPDATE, "govern", Village::govern)
                .addSystem(
                        States.onEnter(Season.WINTER),
                        "snow",
                        recording(commands -> commands.spawn(new Health(5), new DespawnOnExit(Season.WINTER))))
                .addObserver(Visitor.class, "welcome", Village::welcome);
    }

    /** Runs some frames, with input that depends on each one's number alone. */
    public static void run(App app, int frames) {
        for (int left = frames; left > 0; left--) {
            long frame = app.world().resource(Time.class).frame();
            if (frame % 3 == 0) {
                app.inbox().send(new Visitor((int) frame));
            }
            app.advance(FRAME.multipliedBy(frame % 4));
        }
    }

    private static LongConsumer diary(SystemSetup system) {
        WriteResource<Diary> diary = system.writeResource(Diary.class);
        return fact -> diary.set(new Diary(Long.rotateLeft(diary.get().digest(), 7) * 31 + fact));
    }

    private static Runnable found(SystemSetup system) {
        World world = system.world();
        return () -> {
            Bag common = new Bag(new ArrayList<>(), Timer.repeating(Duration.ofMillis(50)));
            world.spawnBatch(
                    300,
                    Health::new,
                    index -> new Home(index % 5 == 0 ? null : new Place(index, -0.0), null, "street " + index % 3));
            world.spawnBatch(
                    4,
                    Health::new,
                    index -> index < 2 ? common : new Bag(new ArrayList<>(), Timer.once(Duration.ofMillis(300))));
        };
    }

    private static BooleanSupplier bless(SystemSetup system) {
        Local<Integer> tries = system.local("tries", Integer.class, () -> 0);
        LongConsumer diary = diary(system);
        return () -> {
            tries.set(tries.get() + 1);
            diary.accept(tries.get());
            return tries.get() >= 12;
        };
    }

    private static Runnable notice(SystemSetup system) {
        system.runIf(Conditions.resourceChanged(Score.class));
        Query changed = system.query().changed(Health.class);
        Query added = system.query().added(Health.class);
        ReadResource<Score> score = system.readResource(Score.class);
        MessageReader<Removed<Health>> deaths = system.removed(Health.class);
        LongConsumer diary = diary(system);
        return () -> {
            changed.forEach(row -> diary.accept(row.entity().bits()));
            diary.accept(added.count() + (score.isAdded() ? 1_000 : 0) + (score.isRemoved() ? 2_000 : 0));
            deaths.forEach(
                    death -> diary.accept(death.entity().bits() + death.value().value()));
            diary.accept(deaths.missed());
        };
    }

    private static Runnable gossip(SystemSetup system) {
        MessageReader<Rumour> rumours = system.readMessages(Rumour.class);
        Query carriers = system.query();
        Write<Bag> bag = carriers.write(Bag.class);
        ReadResource<Time> time = system.readResource(Time.class);
        LongConsumer diary = diary(system);
        return () -> {
            rumours.forEach(rumour -> diary.accept(rumour.about().bits() + rumour.age()));
            diary.accept(time.get().elapsed().toNanos() + time.get().steps());
            carriers.forEach(row -> {
                if (bag.get(row).hunger().tick(time.get().delta()).justFinished()) {
                    bag.get(row).items().add("apple " + time.get().frame());
                }
                diary.accept(bag.get(row).items().size());
            });
        };
    }

    private static Runnable live(SystemSetup system) {
        Query people = system.query().without(Bag.class);
        Write<Health> health = people.write(Health.class);
        MessageWriter<Rumour> rumours = system.writeMessages(Rumour.class);
        return () -> people.parallelForEach(row -> {
            switch (row.random().nextInt(80)) {
                case 0 -> row.commands().despawn(row.entity());
                case 1 -> row.commands().spawn(new Health(0), new Home(new Place(1, 2), row.entity(), null));
                case 2 -> row.commands().insert(row.entity(), new Asleep());
                case 3 -> row.commands().remove(row.entity(), Asleep.class, Mood.class);
                case 4 -> row.commands().insert(row.entity(), Mood.ANGRY);
                case 5 ->
                    rumours.write(row, new Rumour(row.entity(), health.get(row).value()));
                case 6, 7 -> health.set(row, new Health(health.get(row).value() + 1));
                case 8 -> row.commands().spawn(new Parent(row.entity()));
                case 9 -> row.commands().despawn(Entity.fromBits(1));
                default -> {}
            }
        });
    }

    private static Runnable govern(SystemSetup system) {
        World world = system.world();
        RandomGenerator random = system.random();
        LongConsumer diary = diary(system);
        return () -> {
            diary.accept(world.skippedCommands()
                    + world.resource(Time.class).leftOver().toNanos());
            switch (random.nextInt(8)) {
                case 0 -> world.trim();
                case 1, 2 -> world.insertResource(new Score(random.nextInt()));
                case 3 -> world.removeResource(Score.class);
                case 4 -> States.request(world, random.nextBoolean() ? Season.WINTER : Season.SUMMER);
                case 5 ->
                    world.insertResource(world.resource(TimeSettings.class).withSpeed(0.5 + random.nextDouble()));
                default -> {}
            }
        };
    }

    private static Consumer<Visitor> welcome(SystemSetup system) {
        Spawner spawner = system.spawner();
        RandomGenerator random = system.random();
        Local<int[]> seen = system.local("seen", int[].class, () -> new int[1]);
        LongConsumer diary = diary(system);
        return visitor ->
                diary.accept(spawner.spawn(new Health(random.nextInt(9))).bits() + ++seen.get()[0] + visitor.number());
    }
}
