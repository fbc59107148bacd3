package dev.heddle.cluster;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A world that notes what it is sent, and does what it is told. */
record Shop(String id) implements Plugin {
    record Note(int number) {}

    record Trigger(Object event) {}

    record Throw(boolean isError) {}

    record Break(boolean isError) {}

    record Broken(boolean isError) {}

    record Close() {}

    record Ship(String to, String name) {}

    record Crate(String name) {}

    record Lookup(int number) {}

    record Notes(List<Integer> numbers) {}

    record Look() {}

    record Meddle() {}

    record View(List<Integer> notes, List<String> crates, long frame) {}

    record Landed(String from, boolean cameBack) {}

    static final AtomicInteger LOOKUPS = new AtomicInteger();

    static Node.Builder node() {
        return asking(Node.builder(id -> id.equals("nowhere") ? null : new Shop(id)));
    }

    static Node.Builder asking(Node.Builder builder) {
        return builder.tick(Duration.ofMillis(10))
                .snapshotRules(rules -> rules.declare(Publish.class, SendTo.class, Note.class))
                .addQuestion(Look.class, (world, look) -> view(world))
                .addQuestion(Meddle.class, (world, meddle) -> world.spawn(new Crate("stray")));
    }

    private static View view(World world) {
        Query crates = world.query();
        Read<Crate> crate = crates.read(Crate.class);
        List<String> names = new ArrayList<>();
        crates.forEach(row -> names.add(crate.get(row).name()));
        return new View(
                world.resource(Notes.class).numbers(),
                names,
                world.resource(Time.class).frame());
    }

    static View look(Node node, String world) {
        return node.ask(world, new Look(), View.class).join();
    }

    /** Asks until the world agrees. Each question waits for a frame, so this does not spin. */
    static View await(Node node, String world, Predicate<View> test) {
        return Stream.generate(() -> look(node, world)).filter(test).findFirst().orElseThrow();
    }

    static void await(BooleanSupplier test) {
        while (!test.getAsBoolean()) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void addTo(App.Builder app) {
        if (id.equals("ruin")) {
            throw new IllegalArgumentException("It has no roof.");
        }
        app.addResource(new Notes(new ArrayList<>()))
                .addPlugin(Hierarchy.plugin())
                .snapshotRules(rules -> rules.declare(Crate.class));
        on(app, Note.class, (world, note) -> {
            world.resource(Notes.class).numbers().add(note.number());
            world.trigger(new Publish(note));
        });
        on(app, Trigger.class, (world, trigger) -> world.trigger(trigger.event()));
        on(app, Throw.class, (world, input) -> {
            world.trigger(new Note(-1));
            if (input.isError()) {
                throw new StackOverflowError("Too deep.");
            }
            throw new IllegalStateException("Out of stock.");
        });
        on(app, Break.class, (world, input) -> world.spawn(new Broken(input.isError())));
        on(app, Close.class, (world, input) -> world.apply(Commands::closeApp));
        on(app, Ship.class, (world, ship) -> {
            Entity crate = world.spawn(new Crate(ship.name()));
            world.spawn(new Crate(ship.name() + "'s lid"), new Parent(crate));
            world.trigger(new MoveTo(ship.to(), List.of(crate)));
        });
        on(app, Arrived.class, (world, arrived) -> {
            if (id.startsWith("full")) {
                throw new IllegalStateException("No room.");
            }
            world.trigger(new Publish(new Landed(arrived.from(), arrived.hasComeBack())));
        });
        app.addTask(
                Lookup.class,
                ForkJoinPool.commonPool(),
                1,
                lookup -> new Note(lookup.number() + LOOKUPS.incrementAndGet()));
        on(app, Lookup.class, (world, lookup) -> world.apply(commands -> commands.startTask(null, lookup)));
        app.addSystem(Stage.UPDATE, "inspect", system -> {
            Query all = system.query();
            Read<Broken> broken = all.read(Broken.class);
            return () -> all.forEach(row -> {
                if (broken.get(row).isError()) {
                    throw new StackOverflowError("Too deep.");
                }
                throw new IllegalStateException("It is broken.");
            });
        });
    }

    private static <E> void on(App.Builder app, Class<E> type, BiConsumer<World, E> observer) {
        app.addObserver(type, type.getSimpleName(), system -> {
            World world = system.world();
            return event -> observer.accept(world, event);
        });
    }
}
