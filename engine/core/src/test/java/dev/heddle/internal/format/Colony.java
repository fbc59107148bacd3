package dev.heddle.internal.format;

import static dev.heddle.support.Systems.observing;

import dev.heddle.AppExit;
import dev.heddle.Column;
import dev.heddle.Commands;
import dev.heddle.Condition;
import dev.heddle.Entity;
import dev.heddle.Index;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.ObserverFactory;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Conditions;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.internal.format.ColonyTypes.Alert;
import dev.heddle.internal.format.ColonyTypes.Ant;
import dev.heddle.internal.format.ColonyTypes.Attic;
import dev.heddle.internal.format.ColonyTypes.Badge;
import dev.heddle.internal.format.ColonyTypes.Bite;
import dev.heddle.internal.format.ColonyTypes.Caste;
import dev.heddle.internal.format.ColonyTypes.Cell;
import dev.heddle.internal.format.ColonyTypes.Census;
import dev.heddle.internal.format.ColonyTypes.Dust;
import dev.heddle.internal.format.ColonyTypes.Fuse;
import dev.heddle.internal.format.ColonyTypes.Hatch;
import dev.heddle.internal.format.ColonyTypes.Health;
import dev.heddle.internal.format.ColonyTypes.Ignite;
import dev.heddle.internal.format.ColonyTypes.Journal;
import dev.heddle.internal.format.ColonyTypes.Losses;
import dev.heddle.internal.format.ColonyTypes.Nest;
import dev.heddle.internal.format.ColonyTypes.Order;
import dev.heddle.internal.format.ColonyTypes.Position;
import dev.heddle.internal.format.ColonyTypes.Radio;
import dev.heddle.internal.format.ColonyTypes.SavedStore;
import dev.heddle.internal.format.ColonyTypes.Season;
import dev.heddle.internal.format.ColonyTypes.Spark;
import dev.heddle.internal.format.ColonyTypes.Store;
import dev.heddle.internal.format.ColonyTypes.Strayed;
import dev.heddle.internal.format.ColonyTypes.Tick;
import dev.heddle.internal.format.ColonyTypes.Uptime;
import dev.heddle.internal.format.ColonyTypes.Velocity;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import dev.heddle.time.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/**
 * An app that uses every feature of the first release, on the public API alone. That release wrote the
 * {@code version1.colony.*} files from it, so nothing that it computes may change. {@link ColonyScript} drives it.
 */
final class Colony {
    private static final Stage DUSK = Stage.named("dusk");
    private static final Stage HALF_STEP = Stage.named("half step");
    private static final Stage FEAST = Stage.named("feast");

    private Colony() {}

    static App build(int threads) {
        App.Builder app = App.builder()
                .threads(threads)
                .alwaysParallel()
                .seed(2026)
                .fixedStep(Duration.ofMillis(10))
                // A failure shows in the files by the commands that its run loses.
                .onFailure(failure -> {
                    if (!failure.system().equals("stumble")) {
                        throw failure;
                    }
                })
                .snapshotRules(rules -> rules.declare(Dust.class, Attic.class, VersionOne.Point.class)
                        .declare(VersionOne.Phase.class, DespawnOnExit.class)
                        .declareTransient(Radio.class)
                        .addCodec(
                                Store.class,
                                SavedStore.class,
                                store -> new SavedStore(store.grains),
                                saved -> new Store(saved.grains())))
                .addResource(new Journal(new ArrayList<>(), List.of(), 0))
                .addResource(new Losses(0, 0))
                .addResource(new Census(0, 0))
                .addResource(new Uptime(new Stopwatch()))
                .addResource(new Radio())
                .addPlugin(Hierarchy.plugin())
                .addRequirement(Ant.class, Health.class, () -> new Health(20))
                .addRequirement(Health.class, Caste.class, () -> Caste.WORKER)
                .addIndex(Badge.class)
                .addStageAfter(Stage.UPDATE, DUSK)
                .addStageBefore(Stage.FIXED_UPDATE, HALF_STEP)
                .addStageOnDemand(FEAST);
        addStates(app);
        addObservers(app);
        return app.addSystem(Stage.STARTUP, "found", Colony::found)
                .addSystem(Stage.FIRST, "tick", Colony::tick)
                .addSystem(Stage.PRE_UPDATE, "govern", Colony::govern)
                .addSystem(HALF_STEP, "jitter", Colony::jitter)
                .addSystem(Stage.FIXED_UPDATE, "slide", Colony::slide)
                .addSystem(Stage.FIXED_UPDATE, "burn", Colony::burn)
                .addSystem(Stage.FIXED_LAST, "listen in steps", system -> listen(system, "steps"))
                .addOnce(Stage.UPDATE, "crown", Colony::crown)
                .addSystem(Stage.UPDATE, "starve", system -> starve(system.runIf(States.in(Season.WINTER))))
                .addSystem(Stage.UPDATE, "fence", system -> fence(system.inSet("motes")))
                .addSystem(Stage.UPDATE, "census", system -> census(system.before("motes")))
                .addSystem(Stage.UPDATE, "stumble", Colony::stumble)
                .addSystem(Stage.UPDATE, "age", system -> age(system.runIf(Conditions.notPaused())))
                .addSystem(FEAST, "eat", Colony::eat)
                .addSystem(DUSK, "bury", Colony::bury)
                .addSystem(DUSK, "doze", system -> doze(system.runIf(Conditions.every(Duration.ofMillis(70)))))
                .addSystem(Stage.POST_UPDATE, "watch", Colony::watch)
                // Removals are kept for two frames, so this reader misses none.
                .addSystem(Stage.LAST, "listen at times", system -> listen(system.runIf(inEvenFrames()), "even"))
                .addSystem(Stage.LAST, "turn page", Colony::turnPage)
                .build();
    }

    private static Consumer<String> journalOf(SystemSetup system) {
        WriteResource<Journal> journal = system.writeResource(Journal.class);
        return line -> journal.get().lines().add(line);
    }

    private static Condition inEvenFrames() {
        return system -> {
            ReadResource<Time> time = system.readResource(Time.class);
            return () -> time.get().frame() % 2 == 0;
        };
    }

    private static SystemFactory noting(String line, Consumer<Commands> body) {
        return system -> {
            Consumer<String> journal = journalOf(system);
            Commands commands = system.commands();
            return () -> {
                journal.accept(line);
                body.accept(commands);
            };
        };
    }

    private static <E> ObserverFactory<E> noting(BiConsumer<E, Commands> body) {
        return system -> {
            Consumer<String> journal = journalOf(system);
            Commands commands = system.commands();
            return event -> {
                journal.accept(event.toString());
                body.accept(event, commands);
            };
        };
    }

    private static void addStates(App.Builder app) {
        app.addPlugin(States.startingIn(Season.SUMMER)).addPlugin(States.startingIn(Alert.CALM));
        for (Enum<?> state : List.<Enum<?>>of(Season.SUMMER, Season.WINTER, Alert.CALM, Alert.RAID)) {
            app.addSystem(
                    States.onEnter(state),
                    "enter " + state,
                    noting("enter " + state, commands -> commands.spawn(new Cell(0, 0), new DespawnOnExit(state))));
            app.addSystem(States.onExit(state), "exit " + state, noting("exit " + state, commands -> {}));
        }
        app.addSystem(
                States.onTransition(Season.SUMMER, Season.WINTER),
                "frost",
                noting("frost", commands -> commands.trigger(new Bite(1, 2))));
    }

    private static void addObservers(App.Builder app) {
        app.addNamedEvent("bite", payload -> payload instanceof Integer badge ? new Bite(badge, 7) : null)
                .addObserver(Order.class, "note order", noting((order, commands) -> {}))
                .addObserver(Hatch.class, "hatch", Colony::hatch)
                .addObserver(Bite.class, "bite", Colony::bite)
                .addObserver(Ignite.class, "ignite", noting((ignite, commands) -> {
                    Timer fuse = Timer.once(Duration.ofMillis(15L * ignite.generation()));
                    commands.spawn(new Spark(ignite.generation()), new Fuse(fuse));
                }))
                .onAdded(Spark.class, "spread", observing((added, commands) -> {
                    if (added.value().generation() % 3 != 0) {
                        commands.trigger(new Ignite(added.value().generation() + 1));
                    }
                }))
                .onReplaced(Health.class, "harden", noting((change, commands) -> {
                    commands.insert(change.entity(), Caste.SOLDIER);
                }))
                .onRemoved(Spark.class, "scorch", observing((removed, commands) -> {
                    commands.trigger(new Bite(removed.value().generation(), 1));
                }))
                // These two only add up, because the order among the types of one despawn is not promised.
                .onRemoved(Health.class, "count points", losing(health -> new Losses(health.points(), 0)))
                .onRemoved(Nest.class, "count nests", losing(nest -> new Losses(0, 1)));
    }

    private static <T> ObserverFactory<Removed<T>> losing(Function<T, Losses> lossOf) {
        return system -> {
            WriteResource<Losses> losses = system.writeResource(Losses.class);
            return removed -> {
                Losses loss = lossOf.apply(removed.value());
                losses.set(new Losses(
                        losses.get().points() + loss.points(), losses.get().nests() + loss.nests()));
            };
        };
    }

    private static Consumer<Hatch> hatch(SystemSetup system) {
        Commands commands = system.commands();
        Query nests = system.query().with(Nest.class).without(Parent.class);
        return hatch -> nests.forEach(nest -> commands.spawn(
                new Ant(hatch.name(), null, nest.entity()), new Badge(hatch.badge()), new Parent(nest.entity())));
    }

    private static Consumer<Bite> bite(SystemSetup system) {
        Index<Badge> badges = system.index(Badge.class);
        Query ants = system.query();
        Read<Health> health = ants.read(Health.class);
        Commands commands = system.commands();
        return bite -> badges.findAll(new Badge(bite.badge()))
                .forEach(ant -> commands.insert(
                        ant, new Health(health.get(ants.get(ant)).points() - bite.damage())));
    }

    private static Runnable found(SystemSetup system) {
        Spawner spawner = system.spawner();
        Commands commands = system.commands();
        return () -> {
            Entity hill = spawner.spawn(new Nest("hill"));
            for (int wing = 0; wing < 3; wing++) {
                Entity nest = spawner.spawn(new Nest("wing " + wing), new Parent(hill));
                Store store = new Store(100 * wing);
                for (int i = 0; i < 3; i++) {
                    int badge = 3 * wing + i;
                    commands.spawn(
                            new Ant("ant " + badge, new Cell(wing, i), nest),
                            new Badge(badge),
                            new Parent(nest),
                            store);
                }
            }
            commands.spawn(new Radio(), new Cell(-1, -1), Caste.SOLDIER);
            List<Object> views = new ArrayList<>(List.of(
                    Collections.unmodifiableList(new ArrayList<>(List.of(2, 1))),
                    Collections.unmodifiableSet(new LinkedHashSet<>(List.of("b", "a"))),
                    Collections.unmodifiableMap(new LinkedHashMap<>(Map.of("k", 1))),
                    new Radio()));
            commands.insertResource(new Attic(VersionOne.values(), views, new Radio()));
        };
    }

    /** The exclusive system, which changes the world in set frames. */
    private static Runnable govern(SystemSetup system) {
        World world = system.world();
        return () -> {
            switch ((int) world.resource(Time.class).frame() % 24) {
                case 1 -> world.spawnBatch(150, i -> new Position(i % 16, i / 16f), i -> new Velocity(0, i % 3));
                // The dust makes loops of many chunks. It is gone before each snapshot, which keeps the files small.
                case 2 ->
                    world.spawnBatch(2_500, i -> new Position(i / 256f, 1), i -> new Velocity(1, 0), i -> new Dust());
                case 4, 14 -> world.runStage(FEAST);
                case 5 -> world.query().with(Dust.class).forEach(row -> world.despawn(row.entity()));
                case 6 -> world.trim();
                case 7 -> {
                    States.request(world, Season.WINTER);
                    States.request(world, Alert.RAID);
                }
                case 8 -> world.find(new Badge(0)).ifPresent(ant -> Hierarchy.setParent(world, ant, nestOf(world, 8)));
                case 9 -> world.find(new Badge(2)).ifPresent(ant -> world.remove(ant, Parent.class, Store.class));
                case 11 -> States.reenter(world, Alert.RAID);
                case 12 ->
                    world.find(new Badge(3)).ifPresent(ant -> {
                        world.insert(nestOf(world, 6), new Parent(ant));
                    });
                case 13 -> States.request(world, Season.SUMMER);
                case 15 ->
                    world.insertResource(world.resource(TimeSettings.class).withSpeed(1.5));
                case 17 -> world.find(new Badge(3)).ifPresent(ant -> world.despawn(nestOf(world, 3)));
                case 19 -> States.request(world, Alert.CALM);
                case 3, 10, 20 -> world.trigger(new Ignite(1));
                default -> {}
            }
        };
    }

    private static Entity nestOf(World world, int badge) {
        return world.get(
                        world.find(new Badge(badge))
                                .orElse(world.find(new Badge(1)).orElseThrow()),
                        Ant.class)
                .nest();
    }

    private static Runnable tick(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        MessageWriter<Tick> ticks = system.writeMessages(Tick.class);
        return () -> ticks.write(new Tick(time.get().frame()));
    }

    private static Runnable jitter(SystemSetup system) {
        Query motes = system.query();
        Write<Velocity> velocity = motes.write(Velocity.class);
        return () -> motes.parallelForEach(row -> {
            Velocity old = velocity.get(row);
            RandomGenerator random = row.random();
            velocity.set(row, new Velocity(old.dx() + random.nextFloat(), old.dy() + (float) random.nextGaussian()));
        });
    }

    private static Runnable slide(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query motes = system.query();
        Column<float[]> x = motes.write(Position.class).writableColumn("x", float[].class);
        Column<float[]> dx = motes.read(Velocity.class).column("dx", float[].class);
        return () -> motes.parallelForEachBatch(batch -> {
            for (int i = batch.start(); i < batch.end(); i++) {
                x.array(batch)[i] += dx.array(batch)[i] * time.get().deltaSeconds();
            }
        });
    }

    private static Runnable burn(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query sparks = system.query();
        Write<Fuse> fuse = sparks.write(Fuse.class);
        return () -> sparks.forEach(row -> {
            if (fuse.get(row).timer().tick(time.get().delta()).justFinished()) {
                row.commands().despawn(row.entity());
            }
        });
    }

    private static Runnable fence(SystemSetup system) {
        Query motes = system.query();
        Read<Position> position = motes.read(Position.class);
        MessageWriter<Strayed> strays = system.writeMessages(Strayed.class);
        return () -> motes.parallelForEach(row -> {
            if (position.get(row).x() > 5 && row.random().nextInt(150) == 0) {
                strays.write(row, new Strayed(row.entity()));
                row.commands().despawn(row.entity());
                row.commands().spawn(new Position(0, position.get(row).y()), new Velocity(0, 0));
            }
        });
    }

    /** Adds up in floats, whose rounding shows how the loop was cut and in which order its parts were joined. */
    private static Runnable census(SystemSetup system) {
        Query motes = system.query();
        Read<Position> position = motes.read(Position.class);
        WriteResource<Census> census = system.writeResource(Census.class);
        return () -> census.setIfDifferent(new Census(
                motes.parallelCollect(
                        Collectors.reducing(0f, (Row row) -> position.get(row).x(), Float::sum)),
                motes.count()));
    }

    private static BooleanSupplier crown(SystemSetup system) {
        Query soldiers = system.query().with(Ant.class);
        Read<Caste> caste = soldiers.read(Caste.class);
        Consumer<String> journal = journalOf(system);
        return () -> {
            for (Row row : soldiers) {
                if (caste.get(row) == Caste.SOLDIER) {
                    journal.accept("crown " + row.entity());
                    return true;
                }
            }
            return false;
        };
    }

    private static Runnable starve(SystemSetup system) {
        Query ants = system.query().withAny(Store.class, Parent.class);
        Write<Health> health = ants.write(Health.class);
        Read<Store> store = ants.readOptional(Store.class);
        return () -> ants.parallelForEach(row -> {
            int hunger = store.has(row) ? row.random().nextInt(2) : 3;
            health.setIfDifferent(row, new Health(health.get(row).points() - hunger));
        });
    }

    private static Runnable eat(SystemSetup system) {
        Query ants = system.query();
        Write<Store> store = ants.write(Store.class);
        RandomGenerator random = system.random();
        return () -> ants.forEach(row -> {
            store.get(row).grains += random.nextInt(10);
            store.markChanged(row);
        });
    }

    private static Runnable stumble(SystemSetup system) {
        Local<Integer> runs = system.local("runs", Integer.class, () -> 0);
        Commands commands = system.commands();
        return () -> {
            runs.set(runs.get() + 1);
            if (runs.get() % 4 == 0) {
                commands.spawn(new Cell(runs.get(), 99));
            }
            if (runs.get() % 8 == 0) {
                throw new IllegalStateException("planted");
            }
        };
    }

    private static Runnable age(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        WriteResource<Uptime> uptime = system.writeResource(Uptime.class);
        return () -> uptime.get().watch().tick(time.get().delta());
    }

    private static Runnable bury(SystemSetup system) {
        Query hurt = system.query().changed(Health.class);
        Column<int[]> points = hurt.read(Health.class).column("points", int[].class);
        return () -> hurt.forEachBatch(batch -> {
            for (int i = batch.start(); i < batch.end(); i++) {
                if (points.array(batch)[i] <= 0) {
                    batch.commands().despawn(batch.entity(i));
                }
            }
        });
    }

    /** Runs too rarely to get every message. */
    private static Runnable doze(SystemSetup system) {
        MessageReader<Tick> ticks = system.readMessages(Tick.class);
        Query changed = system.query().changed(Health.class, Store.class);
        Consumer<String> journal = journalOf(system);
        return () -> {
            journal.accept("doze: ticks " + drain(ticks, Tick::frame) + ", missed " + ticks.missed() + ", changed "
                    + changed.count());
        };
    }

    private static Runnable listen(SystemSetup system, String name) {
        MessageReader<Strayed> strays = system.readMessages(Strayed.class);
        MessageReader<Removed<Ant>> dead = system.removed(Ant.class);
        Consumer<String> journal = journalOf(system);
        return () -> {
            List<Object> heard = drain(strays, Strayed::mote);
            heard.addAll(drain(dead, removed -> removed.value().name()));
            if (!heard.isEmpty() || dead.missed() > 0) {
                journal.accept(name + ": " + heard + ", missed " + dead.missed());
            }
        };
    }

    private static <T> List<Object> drain(MessageReader<T> reader, Function<T, ?> part) {
        List<Object> parts = new ArrayList<>();
        reader.forEach(message -> parts.add(part.apply(message)));
        return parts;
    }

    private static Runnable watch(SystemSetup system) {
        Query added = system.query().added(Ant.class);
        Query changed = system.query().changed(Health.class);
        Query fed = system.query().changed(Store.class);
        Query relinked = system.query().changed(Children.class);
        ReadResource<Losses> losses = system.readResource(Losses.class);
        ReadResource<Census> census = system.readResource(Census.class);
        RandomGenerator random = system.random();
        Consumer<String> journal = journalOf(system);
        return () -> journal.accept("added " + added.count() + ", hurt " + changed.count() + ", fed " + fed.count()
                + ", relinked " + relinked.count() + ", losses " + losses.isChanged() + ", census " + census.isChanged()
                + ", dice " + random.nextLong(1_000));
    }

    private static Runnable turnPage(SystemSetup system) {
        WriteResource<Journal> journal = system.writeResource(Journal.class);
        MessageReader<AppExit> exits = system.readMessages(AppExit.class);
        return () -> {
            exits.forEach(exit -> journal.get().lines().add("exit"));
            journal.set(journal.get().turnPage());
        };
    }
}
