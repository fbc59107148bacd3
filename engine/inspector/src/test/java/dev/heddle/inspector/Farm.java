package dev.heddle.inspector;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.States;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A small app to look into, and a thread that drives it. */
final class Farm implements AutoCloseable {
    record Position(float x, float y) {}

    record Name(String text) {}

    record Coat(int length) {
        Coat {
            if (length < 0) {
                throw new IllegalArgumentException("A coat has no negative length.");
            }
        }
    }

    record Sheep(int weight, boolean isTagged, Mood mood, Coat coat) {}

    record Age(long frames) {}

    record Shorn(long frame) {}

    record Asleep() {}

    record Follows(Entity leader) {}

    record Weather(double rain) {}

    record Doom() {}

    enum Mood {
        CALM,
        RESTLESS
    }

    enum Season {
        SPRING
    }

    static final String MARKUP = "<img src=x onerror=\"document.title='run'\"> & co";

    static final Plugin RULES = app -> app.addPlugin(Hierarchy.plugin())
            .addPlugin(States.startingIn(Season.SPRING))
            .addSparse(Asleep.class)
            .addRelation(Follows.class, OnDeadTarget.UNLINK)
            .addResource(new Weather(0.25))
            .snapshotRules(rules -> rules.declare(Position.class, Name.class, Sheep.class, Asleep.class))
            .addObserver(Doom.class, "doom", system -> doom -> {
                throw new IllegalStateException("The barn is on fire.");
            })
            .addSystem(Stage.UPDATE, "age", system -> {
                Query all = system.query();
                Write<Age> age = all.write(Age.class);
                return () ->
                        all.forEach(row -> age.set(row, new Age(age.get(row).frames() + 1)));
            })
            .addSystem(Stage.UPDATE, "shear <b>", system -> {
                Query all = system.query().with(Shorn.class);
                Read<Age> age = all.read(Age.class);
                return () -> all.forEach(row -> row.commands()
                        .insert(row.entity(), new Shorn(age.get(row).frames())));
            });

    final App app = App.builder()
            .threads(2)
            .addPlugin(RULES)
            .fixedStep(Duration.ofMillis(5))
            .build();
    final Entity dolly;
    final Entity lamb;

    private CompletableFuture<?> loop = CompletableFuture.completedFuture(null);

    /**
     * Dolly stands in the middle of the map, and the others on its edges. Each of those has its number as its weight.
     */
    Farm(int others) {
        World world = app.world();
        dolly = world.spawn(
                new Name(MARKUP),
                new Position(50, 50),
                new Sheep(-1, false, Mood.CALM, new Coat(3)),
                new Age(0),
                new Shorn(0));
        lamb = world.spawn(new Name("lamb"), new Parent(dolly), new Follows(dolly), new Asleep());
        world.spawnBatch(
                others,
                i -> new Position(i % 2 * 100, i % 4 / 2 * 100),
                i -> new Sheep(i, i % 2 == 0, Mood.RESTLESS, new Coat(0)));
        app.start();
    }

    Farm run() {
        loop = ServerLoop.of(app, Duration.ofMillis(5)).onOverrun(overrun -> {}).start();
        return this;
    }

    <T> T get(Function<World, T> function) {
        return app.inbox().call(function).join();
    }

    @Override
    public void close() {
        app.close();
        loop.handle((result, failure) -> result).join();
    }
}
