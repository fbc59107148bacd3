package dev.heddle.behaviour;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.inspect.Inspect;
import dev.heddle.prefab.InstanceOf;
import dev.heddle.prefab.Prefab;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

class PrefabsTest {
    record Stats(int damage) {}

    record Bag(List<String> items) {}

    record Aims(Entity at) {}

    private static final Prefab GOBLIN = Prefab.named("goblin")
            .with(new Health(10), new Armour(1))
            .withNew(Bag.class, () -> new Bag(new ArrayList<>()));
    private static final Prefab TURRET =
            Prefab.named("turret").with(new Health(3)).withLink(Aims.class, parts -> new Aims(parts.get("../radar")));
    private static final Prefab SHIP = Prefab.named("ship")
            .withLink(Aims.class, parts -> new Aims(parts.get("right")))
            .withChild("left", TURRET)
            .withChild("right", TURRET.with(new Health(4)))
            .withChild("radar", Prefab.named("radar"));

    @EachThreadCount
    void overridesReplaceOrAddAndExtendingLeavesTheBaseAlone(Apps apps) {
        World world = apps.emptyWorld();
        Prefab chief = GOBLIN.extendAs("chief").with(new Health(50)).without(Bag.class);
        assertThat(Inspect.componentsOf(world, world.spawn(chief, new Armour(7), new Enemy())))
                .containsExactly(new Armour(7), new Enemy(), new Health(50));
        assertThat(Inspect.componentsOf(world, world.spawn(GOBLIN)))
                .containsExactly(new Bag(List.of()), new Armour(1), new Health(10));
    }

    @EachThreadCount
    void anInstanceCannotBeTheChildOfItsOwnChild(Apps apps) {
        World twin = apps.build(SHIP).world();
        Entity futureChild = Hierarchy.childrenOf(twin, twin.spawn(SHIP)).get(0);
        List<SystemFailure> failures = new ArrayList<>();
        World world = apps.build(builder -> builder.addPlugin(SHIP).onFailure(failures::add))
                .world();
        Entity ship = world.spawn(SHIP, new Parent(futureChild));
        assertThat(failures).singleElement().asString().contains("its own ancestor");
        assertThat(world.has(ship, Parent.class)).isFalse();
        assertThat(Hierarchy.childrenOf(world, futureChild)).doesNotContain(ship);
    }

    @EachThreadCount
    void instancesNeverShareAMutableComponent(Apps apps) {
        World world = apps.emptyWorld();
        world.get(world.spawn(GOBLIN), Bag.class).items().add("key");
        assertThat(world.get(world.spawn(GOBLIN), Bag.class).items()).isEmpty();
        for (Object mutable : List.of(
                new Bag(new ArrayList<>()),
                new Bag(Collections.unmodifiableList(new ArrayList<>())),
                new AtomicInteger(),
                new BitSet())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> GOBLIN.with(mutable))
                    .withMessageContainingAll("goblin", "withNew");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> GOBLIN.sharing(mutable))
                    .withMessageContaining("could change");
        }
        assertThat(world.get(world.spawn(GOBLIN.with(new Bag(List.of("axe")))), Bag.class)
                        .items())
                .containsExactly("axe");
    }

    @EachThreadCount
    void linksPointAtTheirOwnInstanceHoweverItIsSpawned(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(SHIP)
                .addRelation(Aims.class, OnDeadTarget.UNLINK)
                .addSystem(Stage.UPDATE, "launch", system -> {
                    Query yards = system.query().with(Asleep.class);
                    Spawner spawner = system.spawner();
                    Commands commands = system.commands();
                    return () -> {
                        yards.parallelForEach(row -> row.commands().spawn(SHIP, new Enemy()));
                        commands.insert(spawner.spawn(SHIP), new Enemy());
                    };
                }));
        World world = app.world();
        world.spawnBatch(300, index -> new Asleep());
        world.spawn(SHIP, new Enemy());
        app.inbox().submit(commands -> commands.spawn(SHIP, new Enemy()));
        app.update();

        Query ships = world.query().with(Enemy.class);
        assertThat(ships.count()).isEqualTo(303);
        ships.forEach(row -> {
            List<Entity> parts = Hierarchy.childrenOf(world, row.entity());
            assertThat(world.get(row.entity(), Aims.class).at()).isEqualTo(parts.get(1));
            assertThat(world.sources(Aims.class).of(parts.get(2))).isEqualTo(parts.subList(0, 2));
            assertThat(world.get(parts.get(1), Health.class)).isEqualTo(new Health(4));
        });
    }

    @EachThreadCount
    void aBalancePatchReachesSavedMonsters(Apps apps) throws IOException {
        Prefab old = GOBLIN.sharing(new Stats(3));
        App saved = apps.build(old);
        Entity goblin = saved.world().spawn(old, new Health(2));
        App patched = apps.build(GOBLIN.sharing(new Stats(5)));

        assertThat(throughBytes(saved).restoreInto(patched)).isEmpty();

        assertThat(patched.world().get(goblin, InstanceOf.class).shared(Stats.class))
                .isEqualTo(new Stats(5));
        assertThat(patched.world().get(goblin, Health.class)).isEqualTo(new Health(2));
        assertThat(Snapshot.checksum(patched.world())).isEqualTo(Snapshot.checksum(saved.world()));
        App without = apps.build(old.extendAs("orc"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> throughBytes(saved).restoreInto(without))
                .withMessageContainingAll("'goblin'", "addPlugin");
    }

    @EachThreadCount
    void aSpawnThatFailsLeavesNoPart(Apps apps) {
        World world = apps.build(SHIP).world();
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        world.spawn(SHIP.withChild("spare", Prefab.named("box").withChild("gun", TURRET))))
                .withMessageContainingAll("'../radar'", "turret", "[gun]");
        assertThatIllegalStateException()
                .isThrownBy(() -> world.spawn(SHIP.withChild("radar", GOBLIN.withNew(Bag.class, () -> null))))
                .withMessageContainingAll("Bag", "null");
        assertThat(world.entityCount()).isZero();
    }

    @EachThreadCount
    void misuseNamesTheFix(Apps apps) {
        App app = apps.build(builder -> {});
        World world = app.world();
        assertThatIllegalStateException()
                .isThrownBy(() -> world.spawn(SHIP))
                .withMessageContainingAll("ship", "addPlugin");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.spawn(new Enemy(), GOBLIN))
                .withMessageContaining("first argument");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.spawn(GOBLIN, new Health(1), new Health(2)))
                .withMessageContaining("Health is given twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> App.builder().addPlugin(GOBLIN).addPlugin(GOBLIN.with(new Enemy())))
                .withMessageContainingAll("'goblin'", "extendAs");
        InstanceOf instance = world.get(world.spawn(GOBLIN.sharing()), InstanceOf.class);
        assertThatThrownBy(() -> instance.shared(Stats.class)).hasMessageContainingAll("'goblin'", "Stats");
        assertThatIllegalStateException()
                .isThrownBy(() -> Snapshot.take(app))
                .withMessageContainingAll("prefab", "addPlugin");
    }

    @EachThreadCount
    void aRootThatDiesAtOnceTakesItsChildrenAlong(Apps apps) {
        List<Integer> childrenSeen = new ArrayList<>();
        App app = apps.build(builder -> builder.addPlugin(SHIP)
                .addRelation(Aims.class, OnDeadTarget.DESPAWN)
                .onAdded(Enemy.class, "sink", system -> {
                    World world = system.world();
                    return added -> {
                        childrenSeen.add(
                                Hierarchy.childrenOf(world, added.entity()).size());
                        world.despawn(added.entity());
                    };
                })
                .addSystem(Stage.UPDATE, "launch", system -> {
                    Spawner spawner = system.spawner();
                    return () -> spawner.spawn(SHIP, new Aims(Entity.fromBits(0)));
                }));
        app.world().spawn(SHIP, new Enemy());
        app.update();
        assertThat(childrenSeen).containsExactly(3);
        assertThat(app.world().entityCount()).isZero();
    }
}
