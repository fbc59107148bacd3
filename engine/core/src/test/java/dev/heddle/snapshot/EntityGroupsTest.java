package dev.heddle.snapshot;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.inspect.Inspect;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

class EntityGroupsTest {
    record HeldBy(Entity holder) {}

    record MemberOf(Entity party) {}

    record Grudges(Map<Entity, Integer> against, List<Entity> friends, Optional<Entity> pet) {}

    record Search(Entity walker) {}

    record Found(Entity walker) {}

    private final List<Found> found = new ArrayList<>();
    private final Plugin zone = builder -> builder.addPlugin(Hierarchy.plugin())
            .addRelation(HeldBy.class, OnDeadTarget.DESPAWN)
            .addRelation(MemberOf.class, OnDeadTarget.UNLINK)
            .addTask(Search.class, Runnable::run, 1, search -> new Found(search.walker()))
            .addObserver(Found.class, "found", system -> found::add)
            .snapshotRules(rules -> rules.declare(Health.class, Asleep.class, Grudges.class));

    private static byte[] copy(World world, Entity entity, Class<?>... leftBehind) {
        return EntityGroups.copy(world, "north", List.of(entity), leftBehind);
    }

    /** It has entities under the ids that the other world uses. */
    private App crowded(Apps apps) {
        App app = apps.build(zone);
        app.world().spawnBatch(20, Health::new);
        return app;
    }

    @EachThreadCount
    void dependentsComeAlongAndEveryReferenceIsRemappedOrCleared(Apps apps) {
        World from = apps.build(zone).world();
        Entity party = from.spawn();
        List<Entity> strangers = from.spawnBatch(2, Health::new);
        Entity player = from.spawn(new MemberOf(party), new Asleep(), new Parent(party));
        Entity bag = from.spawn(new HeldBy(player));
        List<Entity> coins = from.spawnBatch(3, Health::new);
        Stream.of(2, 0, 1).forEach(index -> from.insert(coins.get(index), new Parent(bag)));
        from.insert(
                player,
                new Grudges(
                        new TreeMap<>(Map.of(bag, 1, strangers.get(0), 2, strangers.get(1), 3)),
                        List.of(player, party),
                        Optional.of(bag)));
        World to = crowded(apps).world();
        Entity ownParty = to.spawn();

        Map<Entity, Entity> copies = EntityGroups.put(
                to, copy(from, player, Asleep.class, Parent.class), outside -> outside.equals(party) ? ownParty : null);
        assertThat(copies).containsOnlyKeys(player, bag);
        copies = EntityGroups.put(
                to, copy(from, player, Asleep.class), outside -> outside.equals(party) ? ownParty : null);

        Entity arrived = copies.get(player);
        assertThat(copies).hasSize(5);
        assertThat(to.has(arrived, Asleep.class)).isFalse();
        assertThat(to.get(arrived, MemberOf.class)).isEqualTo(new MemberOf(ownParty));
        assertThat(to.sources(HeldBy.class).of(arrived)).containsExactly(copies.get(bag));
        assertThat(Hierarchy.childrenOf(to, copies.get(bag)))
                .isEqualTo(Stream.of(2, 0, 1).map(coins::get).map(copies::get).toList());
        Grudges grudges = to.get(arrived, Grudges.class);
        assertThat(grudges.against()).hasSize(3).containsEntry(copies.get(bag), 1);
        assertThat(grudges.against().keySet()).filteredOn(to::isAlive).hasSize(1);
        assertThat(grudges.friends()).containsExactly(arrived, ownParty);
        assertThat(grudges.pet()).contains(copies.get(bag));
    }

    @EachThreadCount
    void anEntityThatWasAskedForSurvivesTheLossOfItsHolder(Apps apps) {
        World from = apps.build(zone).world();
        Entity holder = from.spawn();
        Entity sword = from.spawn(new HeldBy(holder), new MemberOf(holder), new Parent(holder), new Health(1));
        World to = crowded(apps).world();
        Entity arrived =
                EntityGroups.put(to, copy(from, sword), outside -> null).get(sword);
        assertThat(Inspect.componentsOf(to, arrived)).containsExactly(new Health(1));
    }

    @EachThreadCount
    void delaysKeepTheirRemainingTimeAndTasksStartAgain(Apps apps) {
        App from = apps.build(zone);
        Entity player = from.world().spawn(new Asleep(), new Health(1));
        from.world().apply(commands -> {
            commands.after(Duration.ofMillis(100), later -> {
                later.trigger(new Found(player));
                later.remove(player, Asleep.class);
            });
            commands.after(Duration.ofMillis(200), player, "heal", later -> later.insert(player, new Health(9)));
        });
        from.advance(Duration.ofMillis(70));
        from.world().apply(commands -> commands.startTask(player, new Search(player)));
        App to = crowded(apps);
        to.advance(Duration.ofMillis(200));

        Entity arrived = EntityGroups.put(to.world(), copy(from.world(), player), outside -> null)
                .get(player);

        to.advance(Duration.ofMillis(29));
        assertThat(to.world().has(arrived, Asleep.class)).isTrue();
        to.advance(Duration.ofMillis(1));
        assertThat(to.world().has(arrived, Asleep.class)).isFalse();
        assertThat(to.world().timeLeft(arrived, "heal")).contains(Duration.ofMillis(100));
        assertThat(found).containsExactly(new Found(arrived), new Found(arrived));
    }

    @EachThreadCount
    void puttingItInTwiceHasNoSecondEffectEvenAfterARestoreUntilItIsForgotten(Apps apps) throws IOException {
        World from = apps.build(zone).world();
        Entity player = from.spawn(new Health(1));
        byte[] group = copy(from, player);
        App to = apps.build(zone);
        assertThat(EntityGroups.put(to.world(), group, outside -> null)).hasSize(1);
        App restored = apps.build(zone);
        throughBytes(to).restoreInto(restored);
        World world = restored.world();
        restored.advance(Duration.ofMillis(10));

        EntityGroups.forgetOlderThan(world, Duration.ofMillis(11));
        assertThat(EntityGroups.put(world, group, outside -> null)).isEmpty();
        assertThat(EntityGroups.put(world, EntityGroups.copy(from, "a twin", List.of(player)), outside -> null))
                .hasSize(1);
        EntityGroups.forgetOlderThan(world, Duration.ofMillis(10));
        assertThat(EntityGroups.put(world, group, outside -> null)).hasSize(1);
    }

    @EachThreadCount
    void aCloneKeepsOutsideReferencesAndSharesNothingMutable(Apps apps) {
        World world = apps.build(zone).world();
        Entity party = world.spawn();
        Entity player =
                world.spawn(new MemberOf(party), new Grudges(new LinkedHashMap<>(), List.of(), Optional.empty()));
        Entity clone = EntityGroups.clone(world, List.of(player)).get(player);
        world.get(player, Grudges.class).against().put(party, 1);
        assertThat(world.sources(MemberOf.class).of(party)).containsExactly(player, clone);
        assertThat(world.get(clone, Grudges.class).against()).isEmpty();
        assertThat(EntityGroups.clone(world, List.of(player))).hasSize(1);
    }

    @EachThreadCount
    void theBytesMigrateAndARefusalSpawnsNothing(Apps apps) {
        World from = apps.emptyWorld();
        Entity player = from.spawn(new Armour(3), new Asleep(), new Name("Ada"));
        byte[] group = copy(from, player);
        World strict = apps.emptyWorld();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EntityGroups.put(strict, group, outside -> null))
                .withMessageContainingAll("Armour", "declare");
        assertThat(strict.entityCount()).isZero();

        World to = apps.build(builder -> builder.snapshotRules(rules -> rules.addFormerName(
                                Enemy.class, Asleep.class.getName())
                        .discard(Name.class.getName())
                        .addSplit(
                                Armour.class.getName(), fields -> List.of(new Health(fields.get("value", int.class))))))
                .world();
        assertThat(Inspect.componentsOf(
                        to, EntityGroups.put(to, group, outside -> null).get(player)))
                .containsExactly(new Enemy(), new Health(3));
    }

    @EachThreadCount
    void damagedOrForeignBytesAreRefused(Apps apps) {
        App app = apps.build(zone);
        World world = app.world();
        byte[] group = copy(world, world.spawn(new Health(1)));
        for (int index = 0; index < group.length; index++) {
            byte[] flipped = group.clone();
            flipped[index] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(group, index))) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> EntityGroups.put(world, damaged, outside -> null))
                        .withMessageStartingWith("The group");
            }
        }
        byte[] value = ValueCodec.of(app, 1_000).encode(new Health(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EntityGroups.put(world, value, outside -> null))
                .withMessageContaining("another value than a group");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> copy(world, Entity.fromBits(0)))
                .withMessageContaining("not alive");
        assertThat(world.entityCount()).isOne();
    }

    @EachThreadCount
    void clearedReferencesOfTwoGroupsDiffer(Apps apps) {
        World from = apps.build(zone).world();
        World to = apps.build(zone).world();
        assertThat(Stream.generate(() -> from.spawn(new Search(from.spawn())))
                        .limit(2)
                        .map(player -> to.get(
                                EntityGroups.put(to, copy(from, player), outside -> null)
                                        .get(player),
                                Search.class)))
                .doesNotHaveDuplicates();
    }
}
