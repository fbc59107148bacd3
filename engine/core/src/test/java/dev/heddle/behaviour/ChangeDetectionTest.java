package dev.heddle.behaviour;

import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

class ChangeDetectionTest {
    private record Seen(List<Entity> added, List<Entity> changed, List<Entity> removed) {}

    private static final Seen NOTHING = new Seen(List.of(), List.of(), List.of());

    private final List<Seen> seen = new ArrayList<>();
    private boolean watching = true;

    private static List<Entity> matches(Query query) {
        List<Entity> found = new ArrayList<>();
        query.forEach(row -> found.add(row.entity()));
        return found;
    }

    private static Seen added(Entity... entities) {
        return new Seen(List.of(entities), List.of(entities), List.of());
    }

    private static Seen changed(Entity... entities) {
        return new Seen(List.of(), List.of(entities), List.of());
    }

    private Runnable watch(SystemSetup system) {
        system.runIf(condition -> () -> watching);
        Query added = system.query().added(Health.class);
        Query changed = system.query().changed(Health.class);
        MessageReader<Removed<Health>> removals = system.removed(Health.class);
        return () -> {
            List<Entity> removed = new ArrayList<>();
            removals.forEach(removal -> removed.add(removal.entity()));
            seen.add(new Seen(matches(added), matches(changed), removed));
        };
    }

    private Seen next(App app) {
        seen.clear();
        app.update();
        assertThat(seen).hasSize(1);
        return seen.get(0);
    }

    @EachThreadCount
    void eachSystemSeesAGainOnItsNextRunOnly(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "first", this::watch).addSystem(LAST, "second", this::watch));
        Entity entity = app.world().spawn();
        app.update();
        app.world().insert(entity, new Health(1));
        app.update();
        app.update();
        assertThat(seen).containsExactly(NOTHING, NOTHING, added(entity), added(entity), NOTHING, NOTHING);
    }

    @EachThreadCount
    void everythingIsNewToAFirstRun(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "watch", this::watch));
        Entity[] entities = spawnNumbered(app.world(), 5).toArray(Entity[]::new);
        watching = false;
        app.update();
        app.update();
        watching = true;
        assertThat(next(app)).isEqualTo(added(entities));
    }

    @EachThreadCount
    void aSkippedSystemSeesWhatChangedMeanwhileOnce(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "watch", this::watch));
        Entity entity = app.world().spawn(new Health(0));
        app.update();
        watching = false;
        for (int frame = 0; frame < 10; frame++) {
            if (frame < 4) {
                app.world().insert(entity, new Health(frame));
            }
            app.update();
        }
        watching = true;
        assertThat(next(app)).isEqualTo(changed(entity));
        assertThat(next(app)).isEqualTo(NOTHING);
    }

    @EachThreadCount
    void theFirstStepAndTheUpdateEachSeeThePrefixsChanges(Apps apps) {
        List<Entity> entities = new ArrayList<>();
        App app = apps.build(b -> b.fixedStep(ofMillis(10))
                .addSystem(PRE_UPDATE, "edit", system -> {
                    Commands commands = system.commands();
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> {
                        if (!entities.isEmpty()) {
                            commands.insert(entities.get(0), new Health(1));
                            health.set(query.get(entities.get(1)), new Health(2));
                            commands.remove(entities.get(2), Health.class);
                        }
                    };
                })
                .addSystem(FIXED_UPDATE, "fixed", this::watch)
                .addSystem(UPDATE, "update", this::watch));
        Entity gains = app.world().spawn();
        Entity changes = app.world().spawn(new Health(0));
        Entity loses = app.world().spawn(new Health(0));
        app.advance(ofMillis(10));
        seen.clear();
        entities.addAll(List.of(gains, changes, loses));
        app.advance(ofMillis(30));
        Seen all = new Seen(List.of(gains), List.of(changes, gains), List.of(loses));
        assertThat(seen).containsExactly(all, NOTHING, NOTHING, all);
    }

    @EachThreadCount
    void aChangeWaitsForTheNextStepHoweverLate(Apps apps) {
        App app = apps.build(b -> b.fixedStep(ofMillis(10)).addSystem(FIXED_UPDATE, "watch", this::watch));
        Entity entity = app.world().spawn(new Health(0));
        app.advance(ofMillis(10));
        app.world().insert(entity, new Health(1));
        for (int frame = 0; frame < 50; frame++) {
            app.advance(ZERO);
        }
        app.advance(ofMillis(20));
        assertThat(seen).containsExactly(added(entity), changed(entity), NOTHING);
    }

    @EachThreadCount
    void settingAndMarkingAreChangesButReadingAndAnEqualValueAreNot(Apps apps) {
        List<Entity> entities = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "edit", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> {
                        health.set(query.get(entities.get(0)), new Health(5));
                        health.markChanged(query.get(entities.get(1)));
                        assertThat(health.get(query.get(entities.get(2)))).isEqualTo(new Health(5));
                        assertThat(health.setIfDifferent(query.get(entities.get(3)), new Health(5)))
                                .isFalse();
                        Row last = query.get(entities.get(4));
                        assertThat(health.setIfDifferent(
                                        last, new Health(health.get(last).value() + 1)))
                                .isTrue();
                    };
                })
                .addSystem(UPDATE, "watch", this::watch));
        entities.addAll(app.world().spawnBatch(5, index -> new Health(5)));
        app.update();
        assertThat(next(app)).isEqualTo(changed(entities.get(0), entities.get(1), entities.get(4)));
    }

    @EachThreadCount
    void aSystemsOwnWriteIsNotNewsToIt(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "heal", system -> {
            Query query = system.query().changed(Health.class);
            Write<Health> health = query.write(Health.class);
            return () -> query.parallelForEach(
                    row -> health.set(row, new Health(health.get(row).value() + 1)));
        }));
        app.world().spawnBatch(5000, index -> new Health(0));
        app.update();
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsOnly(new Health(1));
    }

    @EachThreadCount
    void anExclusiveSystemsOwnWriteIsNotNewsToItEvenAfterATrigger(Apps apps) {
        App app = apps.build(b -> b.addObserver(Ping.class, "listen", system -> ping -> {})
                .addSystem(UPDATE, "heal", system -> {
                    World world = system.world();
                    Query query = system.query().changed(Health.class);
                    Write<Health> health = query.write(Health.class);
                    return () -> query.forEach(row -> {
                        world.trigger(new Ping(1));
                        health.set(row, new Health(health.get(row).value() + 1));
                    });
                }));
        Entity entity = app.world().spawn(new Health(0));
        app.update();
        app.update();
        app.update();
        assertThat(app.world().get(entity, Health.class)).isEqualTo(new Health(1));
    }

    @EachThreadCount
    void replacingChangesAndReinsertingAddsButAnotherComponentDoesNeither(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "watch", this::watch));
        World world = app.world();
        Entity entity = world.spawn(new Health(0));
        app.update();
        world.insert(entity, new Health(1));
        assertThat(next(app)).isEqualTo(changed(entity));
        world.insert(entity, new Armour(1));
        assertThat(next(app)).isEqualTo(NOTHING);
        world.insert(entity, new Health(2), new Enemy());
        assertThat(next(app)).isEqualTo(changed(entity));
        world.remove(entity, Health.class);
        world.insert(entity, new Health(3));
        assertThat(next(app)).isEqualTo(new Seen(List.of(entity), List.of(entity), List.of(entity)));
    }

    @EachThreadCount
    void aResourceSaysWhetherItWasAddedChangedOrRemoved(Apps apps) {
        List<String> flags = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "watch", system -> {
            ReadResource<Score> score = system.readResource(Score.class);
            return () -> flags.add(
                    (score.isAdded() ? "A" : "") + (score.isChanged() ? "C" : "") + (score.isRemoved() ? "R" : ""));
        }));
        World world = app.world();
        app.update();
        world.insertResource(new Score(1));
        app.update();
        app.update();
        world.insertResource(new Score(1));
        app.update();
        world.removeResource(Score.class);
        world.insertResource(new Score(2));
        app.update();
        world.insertResource(new Score(3));
        world.removeResource(Score.class);
        app.update();
        world.removeResource(Score.class);
        app.update();
        assertThat(flags).containsExactly("", "AC", "", "C", "ACR", "R", "");
    }

    @EachThreadCount
    void resourceWritesFollowTheRulesOfComponents(Apps apps) {
        List<Consumer<WriteResource<Score>>> edits = List.of(
                score -> {},
                score -> score.set(new Score(5)),
                WriteResource::get,
                WriteResource::markChanged,
                score -> score.setIfDifferent(new Score(5)),
                score -> score.setIfDifferent(new Score(6)),
                score -> {});
        List<Boolean> own = new ArrayList<>();
        List<Boolean> others = new ArrayList<>();
        App app = apps.build(b -> b.addResource(new Score(5))
                .addSystem(UPDATE, "edit", system -> {
                    WriteResource<Score> score = system.writeResource(Score.class);
                    return () -> {
                        own.add(score.isChanged());
                        edits.get(own.size() - 1).accept(score);
                    };
                })
                .addSystem(UPDATE, "watch", system -> {
                    ReadResource<Score> score = system.readResource(Score.class);
                    return () -> others.add(score.isChanged());
                }));
        edits.forEach(edit -> app.update());
        assertThat(others).containsExactly(true, true, false, true, false, true, false);
        assertThat(own).containsExactly(true, false, false, false, false, false, false);
    }

    @EachThreadCount
    void misusedChangeTrackingSaysWhatIsWrong(Apps apps) {
        World world = apps.run(system -> {
            assertIllegalArgument(() -> system.query().changed(), "changed", "no types");
            assertIllegalArgument(() -> system.query().without(Health.class).added(Health.class), "Health", "excludes");
            assertIllegalArgument(() -> system.query().changed(Runnable.class), "Runnable");
            WriteResource<Score> score = system.writeResource(Score.class);
            assertIllegalState(score::isChanged, "subject", "Score");
            return () -> assertThatThrownBy(score::markChanged)
                    .isInstanceOf(NoSuchElementException.class)
                    .hasMessageContainingAll("subject", "Score");
        });
        assertIllegalState(() -> world.query().added(Health.class), "World query", "system.query()");
        assertIllegalState(() -> world.query().changed(Health.class), "World query", "system.query()");
    }
}
