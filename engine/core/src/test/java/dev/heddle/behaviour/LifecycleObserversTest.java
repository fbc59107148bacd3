package dev.heddle.behaviour;

import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Worlds.spawnNumbered;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Stopwatch;
import java.util.ArrayList;
import java.util.List;

class LifecycleObserversTest {
    private final List<Object> log = new ArrayList<>();

    private void logHealth(App.Builder builder) {
        builder.onAdded(Health.class, "added", system -> log::add)
                .onReplaced(Health.class, "replaced", system -> log::add)
                .onRemoved(Health.class, "removed", system -> log::add);
    }

    @EachThreadCount
    void insertingReplacingAndRemovingReportTheirValues(Apps apps) {
        App app = apps.build(this::logHealth);
        Entity entity = app.world().spawn();
        app.inbox().submit(commands -> {
            commands.insert(entity, new Health(1));
            commands.insert(entity, new Health(2));
            commands.remove(entity, Health.class);
        });
        app.update();
        assertThat(log)
                .containsExactly(
                        new Added<>(entity, new Health(1)),
                        new Replaced<>(entity, new Health(1), new Health(2)),
                        new Removed<>(entity, new Health(2)));
    }

    @EachThreadCount
    void spawnsAddAndDespawnsRemove(Apps apps) {
        World world = apps.build(this::logHealth).world();
        Entity entity = world.spawn(new Health(7));
        Entity batched = spawnNumbered(world, 1).get(0);
        world.despawn(entity);
        assertThat(log)
                .containsExactly(
                        new Added<>(entity, new Health(7)),
                        new Added<>(batched, new Health(0)),
                        new Removed<>(entity, new Health(7)));
    }

    @EachThreadCount
    void writesAndRemovingWhatIsAbsentCallNoObserver(Apps apps) {
        World world = apps.build(
                        b -> b.addPlugin(this::logHealth).onReplaced(Stopwatch.class, "watch", system -> log::add))
                .world();
        Entity entity = world.spawn(new Health(1), new Stopwatch());
        log.clear();
        Query query = world.query();
        Write<Health> health = query.write(Health.class);
        Write<Stopwatch> watch = query.write(Stopwatch.class);
        query.forEach(row -> {
            health.set(row, new Health(2));
            watch.get(row).tick(ofSeconds(1));
            watch.markChanged(row);
        });
        world.remove(world.spawn(), Health.class);
        assertThat(log).isEmpty();
        world.despawn(entity);
        assertThat(log).containsExactly(new Removed<>(entity, new Health(2)));
    }

    @EachThreadCount
    void observersSeeTheFinishedEntity(Apps apps) {
        World world = apps.build(b -> b.onAdded(Health.class, "added", system -> {
                            World view = system.world();
                            return added -> log.add(view.get(added.entity(), Armour.class));
                        })
                        .onReplaced(Health.class, "replaced", system -> {
                            World view = system.world();
                            return replaced -> log.add(view.get(replaced.entity(), Health.class));
                        })
                        .onRemoved(Health.class, "removed", system -> {
                            World view = system.world();
                            return removed -> log.add(
                                    List.of(view.has(removed.entity(), Health.class), view.isAlive(removed.entity())));
                        }))
                .world();
        Entity entity = world.spawn(new Health(1), new Armour(3));
        world.insert(entity, new Health(2));
        world.remove(entity, Health.class);
        world.despawn(world.spawn(new Health(1), new Armour(4)));
        assertThat(log)
                .containsExactly(
                        new Armour(3), new Health(2), List.of(false, true), new Armour(4), List.of(false, false));
    }

    @EachThreadCount
    void aChainOfObserversEndsWithinOneFlush(Apps apps) {
        apps.build(b -> b.onAdded(Health.class, "a", observing((event, commands) -> {
                            log.add("added health");
                            commands.insert(event.entity(), new Armour(1));
                        }))
                        .onAdded(Armour.class, "b", observing((event, commands) -> {
                            log.add("added armour");
                            commands.remove(event.entity(), Health.class);
                        }))
                        .onRemoved(Health.class, "c", observing((event, commands) -> {
                            log.add("removed health");
                            commands.remove(event.entity(), Armour.class);
                        }))
                        .onRemoved(Armour.class, "d", system -> event -> log.add("removed armour"))
                        .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Health(1))))
                        .addSystem(POST_UPDATE, "next", doing(() -> log.add("next stage"))))
                .update();
        assertThat(log)
                .containsExactly("added health", "added armour", "removed health", "removed armour", "next stage");
    }

    @EachThreadCount
    void anEndlessChainFailsWithItsNamesHoweverHighTheLimit(Apps apps) {
        App app = apps.build(b -> b.cascadeLimit(50_000)
                .onAdded(
                        Health.class,
                        "take",
                        observing((event, commands) -> commands.remove(event.entity(), Health.class)))
                .onRemoved(
                        Health.class,
                        "give",
                        observing((event, commands) -> commands.insert(event.entity(), new Health(1))))
                .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Health(1)))));
        assertThat(failureOf(app::update))
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("cascade limit", "50000", "'take' -> 'give'");
    }

    @EachThreadCount
    void anEndlessChainOfDirectChangesFailsWithoutOverflowingTheStack(Apps apps) {
        World world = apps.build(b -> b.onAdded(Health.class, "breed", system -> {
                    World view = system.world();
                    return added -> view.spawn(new Health(1));
                }))
                .world();
        assertThat(failureOf(() -> world.spawn(new Health(1))))
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("cascade limit", "'breed' -> 'breed'");
    }

    @EachThreadCount
    void whatCannotBeAComponentCannotBeObserved(Apps apps) {
        assertIllegalArgument(() -> apps.builder().onAdded(Runnable.class, "watch", system -> log::add), "Runnable");
    }

    @EachThreadCount
    void aDespawnFollowsTheOrderOfTheObserversWhateverElseNamesTheirTypes(Apps apps) {
        for (Plugin mention : List.<Plugin>of(
                b -> {},
                b -> b.addIndex(Armour.class),
                b -> b.addRequirement(Name.class, Armour.class, () -> new Armour(0)),
                b -> b.onAdded(Armour.class, "greet", system -> added -> {}),
                b -> b.addSystem(UPDATE, "look", system -> {
                    system.query().read(Armour.class);
                    system.removed(Armour.class);
                    return () -> {};
                }))) {
            log.clear();
            World world = apps.build(b -> b.addPlugin(mention)
                            .onRemoved(Health.class, "health", system -> gone -> log.add("health"))
                            .onRemoved(Armour.class, "armour", system -> gone -> log.add("armour"))
                            .onRemoved(Health.class, "health again", system -> gone -> log.add("health again")))
                    .world();

            world.despawn(world.spawn(new Armour(1), new Health(1)));

            assertThat(log).containsExactly("health", "health again", "armour");
        }
    }
}
