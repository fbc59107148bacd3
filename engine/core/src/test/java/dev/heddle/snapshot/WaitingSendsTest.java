package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sends that wait in the inbox across a restore, which hands out again the ids that it has undone. */
class WaitingSendsTest {
    private record Aim(Entity target) {}

    private record Order(Thread connection, Aim aim, List<Entity> others, Map<Entity, Integer> weights) {}

    @EachThreadCount
    void aCommandForAnUndoneEntityIsSkippedAndDoesNotLandOnItsSuccessor(Apps apps) {
        for (Consumer<World> history :
                List.<Consumer<World>>of(world -> {}, world -> world.despawn(world.spawn()), world -> {
                    world.despawn(world.spawn());
                    world.trim();
                })) {
            App app = apps.build(b -> {});
            World world = app.world();
            Entity kept = world.spawn();
            history.accept(world);
            Snapshot before = Snapshot.take(app);
            Entity undone = world.spawn();
            app.inbox().submit(commands -> {
                commands.insert(undone, new Score(1));
                commands.insert(kept, new Aim(undone));
            });
            app.newSender(1).submit(commands -> commands.despawn(undone));

            before.restoreInto(app);
            Entity successor = world.spawn(new Health(1));
            app.update();

            assertThat(successor).isEqualTo(undone);
            assertThat(world.has(successor, Health.class) && !world.has(successor, Score.class))
                    .isTrue();
            assertThat(world.isAlive(world.get(kept, Aim.class).target())).isFalse();
            assertThat(world.skippedCommands()).isEqualTo(2);
        }
    }

    @EachThreadCount
    void anEventIsDeliveredWithDeadIdsInPlaceOfTheUndoneOnes(Apps apps) {
        List<Object> delivered = new ArrayList<>();
        App app = apps.build(b -> b.addObserver(Record.class, "note", system -> delivered::add));
        World world = app.world();
        Entity kept = world.spawn();
        Entity longDead = world.spawn();
        world.despawn(longDead);
        Snapshot before = Snapshot.take(app);
        List<Entity> undone = spawnNumbered(world, 2);
        Order untouched = new Order(Thread.currentThread(), new Aim(kept), List.of(longDead), Map.of());
        app.inbox().send(untouched);
        app.inbox()
                .send(new Order(
                        Thread.currentThread(),
                        new Aim(undone.get(0)),
                        List.of(kept, undone.get(1)),
                        Map.of(undone.get(0), 1, undone.get(1), 2)));

        before.restoreInto(app);
        app.inbox().send(new Aim(spawnNumbered(world, 2).get(0)));
        app.update();

        assertThat(delivered)
                .hasSize(3)
                .endsWith(new Aim(undone.get(0)))
                .first()
                .isSameAs(untouched);
        Order order = (Order) delivered.get(1);
        assertThat(order.connection).isSameAs(Thread.currentThread());
        assertThat(world.isAlive(order.aim.target)).isFalse();
        assertThat(order.others).map(world::isAlive).containsExactly(true, false);
        assertThat(order.weights.keySet()).map(world::isAlive).containsExactly(false, false);
    }

    @EachThreadCount
    void aListenerSeesEachRestoredWorldAndWhatItThrowsIsAFailure(Apps apps) {
        List<Integer> counts = new ArrayList<>();
        App app = apps.build(b -> b.afterRestore(world -> counts.add(10 / world.entityCount())));
        Snapshot empty = Snapshot.take(app);
        spawnNumbered(app.world(), 2);
        Snapshot two = Snapshot.take(app);

        assertThat(failureOf(() -> empty.restoreInto(app)).system()).isEqualTo("afterRestore");
        assertIllegalState(app::update, "failed");
        two.restoreInto(app);
        app.update();

        assertThat(counts).containsExactly(5);
    }

    @EachThreadCount
    void theyKeepTheirPlacesUpToTheNextDrain(Apps apps) {
        App app = apps.build(b -> b.inboxCapacity(2));
        Snapshot start = Snapshot.take(app);
        List<SendResult> results = new ArrayList<>();

        for (int restores = 0; restores < 3; restores++) {
            results.add(app.inbox().send(new Score(0)));
            start.restoreInto(app);
        }
        app.update();
        results.add(app.inbox().send(new Score(0)));

        assertThat(results)
                .containsExactly(SendResult.ACCEPTED, SendResult.ACCEPTED, SendResult.FULL, SendResult.ACCEPTED);
    }

    @EachThreadCount
    void aSecondRestoreThatBringsTheEntityBackLetsItsCommandLand(Apps apps) throws IOException {
        App app = apps.build(b -> {});
        Snapshot before = Snapshot.take(app);
        Entity entity = app.world().spawn();
        Snapshot after = SnapshotBytes.read(SnapshotBytes.of(app));
        app.inbox().submit(commands -> commands.insert(entity, new Score(1)));

        before.restoreInto(app);
        after.restoreInto(app);
        app.update();

        assertThat(app.world().has(entity, Score.class)).isTrue();
    }
}
