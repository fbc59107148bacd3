package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Stopwatch;
import java.util.ArrayList;
import java.util.List;

class RequiredComponentsTest {
    private record Player() {}

    private record Speed(int value) {}

    private record Jump(int value) {}

    private record Gravity(int value) {}

    private static void player(App.Builder builder) {
        builder.addRequirement(Player.class, Speed.class, () -> new Speed(250))
                .addRequirement(Player.class, Jump.class, () -> new Jump(-400))
                .addRequirement(Player.class, Gravity.class, () -> new Gravity(980))
                .addRequirement(Player.class, Stopwatch.class, Stopwatch::new);
    }

    @EachThreadCount
    void everyWayToAddAComponentBringsFreshDefaults(Apps apps) {
        App app = apps.build(b -> b.addPlugin(RequiredComponentsTest::player)
                .addSystem(UPDATE, "spawn", recording(commands -> commands.spawn(new Player()))));
        World world = app.world();
        world.spawn(new Player());
        world.insert(world.spawn(), new Player());
        world.spawnBatch(2, index -> new Player());
        app.update();
        assertThat(valuesOf(world, Speed.class)).hasSize(5).containsOnly(new Speed(250));
        assertThat(valuesOf(world, Jump.class)).hasSize(5).containsOnly(new Jump(-400));
        assertThat(valuesOf(world, Gravity.class)).hasSize(5).containsOnly(new Gravity(980));
        assertThat(valuesOf(world, Stopwatch.class)).hasSize(5).doesNotHaveDuplicates();
    }

    @EachThreadCount
    void aGivenOrPresentValueWinsOverTheDefault(Apps apps) {
        World world = apps.build(RequiredComponentsTest::player).world();
        world.spawn(new Player(), new Speed(10));
        world.insert(world.spawn(new Speed(10)), new Player());
        world.spawnBatch(1, index -> new Speed(10), index -> new Player());
        assertThat(valuesOf(world, Speed.class)).hasSize(3).containsOnly(new Speed(10));
    }

    @EachThreadCount
    void requirementsApplyOnlyOnInsertion(Apps apps) {
        World world = apps.build(RequiredComponentsTest::player).world();
        Entity slow = world.spawn(new Player());
        Entity retired = world.spawn(new Player());
        world.remove(slow, Speed.class);
        world.insert(slow, new Enemy());
        world.remove(retired, Player.class);
        assertThat(entitiesWith(world, Speed.class)).containsExactly(retired);
    }

    @EachThreadCount
    void aDirectRequirementWinsOverAnIndirectOne(Apps apps) {
        World world = apps.build(b -> b.addRequirement(Player.class, Enemy.class, Enemy::new)
                        .addRequirement(Enemy.class, Speed.class, () -> new Speed(1))
                        .addRequirement(Player.class, Speed.class, () -> new Speed(2)))
                .world();
        Entity entity = world.spawn(new Player());
        assertThat(world.has(entity, Enemy.class)).isTrue();
        assertThat(world.get(entity, Speed.class)).isEqualTo(new Speed(2));
    }

    @EachThreadCount
    void amongIndirectRequirementsTheFirstFoundDepthFirstWins(Apps apps) {
        World world = apps.build(b -> b.addRequirement(Player.class, Enemy.class, Enemy::new)
                        .addRequirement(Player.class, Asleep.class, Asleep::new)
                        .addRequirement(Asleep.class, Speed.class, () -> new Speed(2))
                        .addRequirement(Enemy.class, Jump.class, () -> new Jump(0))
                        .addRequirement(Jump.class, Speed.class, () -> new Speed(1)))
                .world();
        assertThat(world.get(world.spawn(new Player()), Speed.class)).isEqualTo(new Speed(1));
    }

    @EachThreadCount
    void aDefaultCountsAsAddedForObservers(Apps apps) {
        List<Added<Speed>> log = new ArrayList<>();
        Entity entity = apps.build(b ->
                        b.addPlugin(RequiredComponentsTest::player).onAdded(Speed.class, "log", system -> log::add))
                .world()
                .spawn(new Player());
        assertThat(log).containsExactly(new Added<>(entity, new Speed(250)));
    }

    @EachThreadCount
    void aCycleOrADuplicateFailsTheBuild(Apps apps) {
        assertIllegalState(
                apps.builder()
                        .addPlugin(RequiredComponentsTest::player)
                        .addRequirement(Speed.class, Player.class, Player::new)::build,
                "cycle",
                "Player",
                "Speed");
        assertIllegalState(
                apps.builder().addRequirement(Player.class, Player.class, Player::new)::build, "cycle", "Player");
        assertIllegalState(
                apps.builder()
                        .addPlugin(RequiredComponentsTest::player)
                        .addRequirement(Player.class, Speed.class, () -> new Speed(1))::build,
                "duplicate",
                "Player",
                "Speed");
    }

    @EachThreadCount
    void aNullDefaultIsRefusedAndChangesNothing(Apps apps) {
        World world = apps.build(b -> b.addRequirement(Player.class, Speed.class, () -> null))
                .world();
        Entity entity = world.spawn();
        assertIllegalState(() -> world.spawn(new Player()), "Speed", "null");
        assertIllegalState(() -> world.insert(entity, new Player()), "Speed", "null");
        assertThat(world.entityCount()).isOne();
        assertThat(world.has(entity, Player.class)).isFalse();
    }
}
