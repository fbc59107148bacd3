package dev.heddle.snapshot;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.AppExit;
import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Village;
import dev.heddle.support.Waits;
import dev.heddle.support.Worlds;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class RestoreTest {
    private record Line(StringBuilder text) {}

    private static List<Snapshot.Part> after(App app, int frames) {
        Village.run(app, frames);
        return Snapshot.checksumParts(app.world());
    }

    @EachThreadCount
    void anAppRestoredFromAnyFrameGoesOnAsTheOriginalDid(Apps apps) {
        App original =
                apps.adopt(App.builder().threads(1).addPlugin(Village.plugin(1)).build());
        List<Snapshot> snapshots = new ArrayList<>();
        for (int frame = 0; frame < 40; frame++) {
            snapshots.add(Snapshot.take(original));
            Village.run(original, 1);
        }
        List<Snapshot.Part> end = after(original, 5);

        for (Snapshot snapshot : snapshots) {
            App other = apps.build(Village.plugin(2));
            assertThat(snapshot.restoreInto(other)).isEmpty();
            StorageAudit.check(other.world());
            assertThat(after(other, 45 - (int) snapshot.frame()))
                    .as("from frame %d", snapshot.frame())
                    .isEqualTo(end);
        }
    }

    @EachThreadCount
    void anAppRollsBackAndForwardAnyNumberOfTimes(Apps apps) {
        App app = apps.build(Village.plugin(3));
        Snapshot unstarted = Snapshot.take(app);
        Village.run(app, 9);
        Snapshot early = Snapshot.take(app);
        Village.run(app, 21);
        Snapshot late = Snapshot.take(app);
        List<Snapshot.Part> end = after(app, 10);

        for (Snapshot snapshot : List.of(early, late, early, unstarted, late)) {
            snapshot.restoreInto(app);
            assertThat(after(app, 40 - (int) snapshot.frame())).isEqualTo(end);
        }
    }

    @EachThreadCount
    void takingASnapshotChangesNothing(Apps apps) {
        App watched = apps.build(Village.plugin(4));
        for (int frame = 0; frame < 20; frame++) {
            Village.run(watched, 1);
            assertThat(Snapshot.take(watched).frame()).isEqualTo(frame + 1);
        }

        assertThat(after(watched, 0)).isEqualTo(after(apps.build(Village.plugin(4)), 20));
    }

    @EachThreadCount
    void whatWasAddedSinceIsGoneAndWorldQueriesFollow(Apps apps) {
        App app = apps.build(builder -> builder.onAdded(
                Health.class,
                "count",
                observing((added, commands) ->
                        commands.insertResource(new Score(added.value().value())))));
        World world = app.world();
        Entity kept = world.spawn(new Health(1));
        world.removeResource(Score.class);
        Query living = world.query().with(Health.class);
        Snapshot snapshot = Snapshot.take(app);
        Entity later = world.spawn(new Health(2), new Enemy());
        world.despawn(kept);
        world.insertResource(new Name("later"));
        app.setPaused(true);
        assertThat(living.single().entity()).isEqualTo(later);

        snapshot.restoreInto(app);

        assertThat(living.single().entity()).isEqualTo(kept);
        assertThat(world.isAlive(later)).isFalse();
        assertThat(world.findResource(Name.class)).isEmpty();
        assertThat(world.findResource(Score.class)).as("no observer ran").isEmpty();
        assertThat(app.isPaused()).isFalse();
        assertThat(world.spawn(new Enemy())).isEqualTo(later);
    }

    @Test
    void aFewSurvivorsWithHighIdsAreFoundAgain() {
        try (App app = App.builder().build()) {
            List<Entity> entities = Worlds.spawnNumbered(app.world(), 5_000);
            entities.subList(0, 4_997).forEach(app.world()::despawn);
            Snapshot.take(app).restoreInto(app);

            assertThat(app.world().get(entities.get(4_999), Health.class)).isEqualTo(new Health(4_999));
            assertThat(Worlds.spawnNumbered(app.world(), 6_000)).doesNotContainAnyElementsOf(entities);
            StorageAudit.check(app.world());
        }
    }

    @EachThreadCount
    void aFailedAppCannotBeSavedButCanBeRestoredAndGoOn(Apps apps) {
        AtomicBoolean broken = new AtomicBoolean();
        App app = apps.build(builder -> builder.addPlugin(Village.plugin(5))
                .addSystem(UPDATE, "fragile", doing(() -> assertThat(broken).isFalse())));
        Village.run(app, 10);
        Snapshot good = Snapshot.take(app);
        List<Snapshot.Part> end = after(app, 10);
        broken.set(true);
        assertThat(failureOf(() -> Village.run(app, 1))).hasMessageContaining("fragile");
        assertThat(app.inbox().send(new Ping(0))).isEqualTo(SendResult.CLOSED);
        assertIllegalState(() -> Snapshot.take(app), "has failed");

        broken.set(false);
        good.restoreInto(app);

        assertThat(app.inbox().send(new Ping(0))).isEqualTo(SendResult.ACCEPTED);
        assertThat(after(app, 10)).isEqualTo(end);
    }

    @EachThreadCount
    void aClosedAppCanBeSavedWithoutItsExitButNotRestored(Apps apps) {
        List<AppExit> exits = new ArrayList<>();
        Plugin parts = builder -> builder.addSystem(UPDATE, "watch", system -> {
                    MessageReader<AppExit> reader = system.readMessages(AppExit.class);
                    return () -> reader.forEach(exits::add);
                })
                .addObserver(
                        Ping.class, "note", observing((ping, commands) -> commands.spawn(new Health(ping.number()))));
        App closed = apps.build(parts);
        closed.update();
        closed.inbox().send(new Ping(7));
        closed.close();
        Snapshot last = Snapshot.take(closed);
        App next = apps.build(parts);
        last.restoreInto(next);
        next.update();

        assertThat(Worlds.valuesOf(next.world(), Health.class)).containsExactly(new Health(7));
        assertThat(exits).isEmpty();
        assertIllegalState(() -> last.restoreInto(closed), "closed");
    }

    @EachThreadCount
    void snapshotsWorkOnlyBetweenFrames(Apps apps) {
        AtomicReference<App> self = new AtomicReference<>();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "greedy", system -> {
            system.world();
            return () -> assertIllegalState(() -> Snapshot.take(self.get()), "between frames", "afterEachFrame");
        }));
        self.set(app);
        app.world().spawn(new Enemy());
        Snapshot snapshot = Snapshot.take(app);

        app.world().query().forEach(row -> assertIllegalState(() -> snapshot.restoreInto(app), "between frames"));
        app.beginFrame(Duration.ZERO);
        assertIllegalState(() -> Snapshot.take(app), "between frames");
        assertIllegalState(() -> snapshot.restoreInto(app), "between frames");
        app.endFrame();
        assertThat(Snapshot.take(app).frame()).isEqualTo(1);
    }

    @EachThreadCount
    void aServerLoopTakesAndRestoresAfterAFrame(Apps apps) {
        AtomicLong now = new AtomicLong();
        App app = apps.build(builder -> builder.clock(() -> now.addAndGet(1_000))
                .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Enemy()))));
        List<Snapshot> taken = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();

        ServerLoop.of(app, Duration.ofNanos(1_000))
                .onOverrun(overrun -> {})
                .afterEachFrame(() -> counts.add(app.world().entityCount()))
                .afterEachFrame(() -> {
                    taken.add(Snapshot.take(app));
                    app.world()
                            .query()
                            .forEach(
                                    row -> assertIllegalState(() -> taken.get(0).restoreInto(app), "between frames"));
                    Waits.onAnotherThread(() -> assertIllegalState(() -> Snapshot.take(app), "between frames"));
                    if (taken.size() == 3) {
                        taken.get(0).restoreInto(app);
                    } else if (taken.size() == 5) {
                        app.close();
                    }
                })
                .run();

        assertThat(counts).containsExactly(1, 2, 3, 2, 3);
        assertThat(app.isClosed()).isTrue();
    }

    @EachThreadCount
    void sendsThatWaitInTheInboxAreNeitherSavedNorLost(Apps apps) {
        List<Ping> heard = new ArrayList<>();
        App app = apps.build(builder -> builder.addObserver(Ping.class, "hear", system -> heard::add));
        app.inbox().send(new Ping(1));
        Snapshot snapshot = Snapshot.take(app);
        snapshot.restoreInto(app);
        app.update();
        snapshot.restoreInto(app);
        app.update();

        assertThat(heard).containsExactly(new Ping(1));
    }

    @EachThreadCount
    void aRowFromBeforeARestoreIsStaleAfterIt(Apps apps) {
        List<Row> kept = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "keeper", system -> {
            Query all = system.query();
            return () -> {
                kept.forEach(row -> assertIllegalState(row::entity, "has ended"));
                kept.add(all.single());
            };
        }));
        app.world().spawn(new Enemy());
        Snapshot snapshot = Snapshot.take(app);
        app.update();
        snapshot.restoreInto(app);
        app.update();

        assertThat(kept).hasSize(2);
    }

    @EachThreadCount
    void localStateGoesBackAndCapturedVariablesDoNot(Apps apps) {
        List<String> log = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "count", system -> {
            Local<Integer> local = system.local("runs", Integer.class, () -> 0);
            int[] captured = {0};
            return () -> {
                local.set(local.get() + 1);
                log.add(local.get() + "/" + ++captured[0]);
            };
        }));
        app.update();
        Snapshot snapshot = Snapshot.take(app);
        app.update();
        snapshot.restoreInto(app);
        app.update();

        assertThat(log).containsExactly("1/1", "2/2", "2/3");
    }

    @EachThreadCount
    void localStateIsGuardedLikeAnyHandle(Apps apps) {
        List<Local<Integer>> leaked = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "racy", system -> {
            assertIllegalArgument(() -> system.local("count", int.class, () -> 0), "Integer.class");
            leaked.add(system.local("count", Integer.class, () -> 0));
            Query all = system.query();
            return () ->
                    all.parallelForEach(row -> leaked.get(0).set(leaked.get(0).get() + 1));
        }));
        app.world().spawn(new Enemy());

        assertIllegalState(leaked.get(0)::get, "'racy'", "local state 'count'");
        assertThat(failureOf(app::update)).cause().hasMessageContainingAll("local state 'count'", "parallel loop");
    }

    @EachThreadCount
    void transientComponentsGoAndTransientResourcesAndLocalsStay(Apps apps) {
        List<StringBuilder> locals = new ArrayList<>();
        App app = apps.build(builder -> builder.snapshotRules(
                        rules -> rules.declareTransient(Line.class, Appendable.class))
                .addSystem(UPDATE, "scratch", system -> {
                    Local<StringBuilder> scratch = system.local("scratch", StringBuilder.class, StringBuilder::new);
                    return () -> locals.add(scratch.get());
                }));
        World world = app.world();
        world.despawn(world.spawn(new Health(0)));
        world.spawn(new Health(1), new Name("first"));
        Entity connected = world.spawn(new Health(2), new Line(new StringBuilder()));
        world.spawn(new Health(3), new StringWriter());
        app.update();
        long checksum = Snapshot.checksum(app.world());
        Snapshot snapshot = Snapshot.take(app);
        Line socket = new Line(new StringBuilder());
        world.insertResource(socket);

        assertThat(snapshot.restoreInto(app)).isEmpty();
        app.update();

        assertThat(world.has(connected, Line.class)).isFalse();
        assertThat(Worlds.valuesOf(world, Health.class))
                .extracting(Health::value)
                .containsExactly(1, 2, 3);
        assertThat(world.resource(Line.class)).isSameAs(socket);
        assertThat(locals.get(1)).isSameAs(locals.get(0));
        assertThat(Snapshot.checksum(app.world())).isEqualTo(checksum);
    }

    @EachThreadCount
    void aLaterVersionKeepsItsNewResourcesAndHearsOfNewAndGoneSystems(Apps apps) {
        App old = apps.build(builder -> builder.addSystem(UPDATE, "gone", doing(() -> {})));
        Worlds.spawnNumbered(old.world(), 3);
        old.update();
        List<Integer> news = new ArrayList<>();
        App later = apps.build(builder -> builder.addResource(new Score(9)).addSystem(UPDATE, "new", system -> {
            Query changed = system.query().changed(Health.class);
            return () -> news.add(changed.count());
        }));

        assertThat(Snapshot.take(old).restoreInto(later))
                .satisfiesExactly(
                        first -> assertThat(first).contains("'new' is new"),
                        second -> assertThat(second).contains("no longer has", "'gone'"));
        later.update();
        later.update();

        assertThat(apps.warnings()).hasSize(2);
        assertThat(news).containsExactly(3, 0);
        assertThat(later.world().resource(Score.class)).isEqualTo(new Score(9));
    }
}
