package dev.heddle.behaviour;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.inspect.Inspect;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RelationsTest {
    record Targets(Entity entity) {}

    record MemberOf(Entity party, int rank) {}

    record HeldBy(Entity holder) {}

    record Remembers(Entity entity) {}

    record Threat(Entity monster, Entity player, int amount) {}

    private static final Plugin RELATIONS = builder -> builder.addRelation(Targets.class, OnDeadTarget.UNLINK)
            .addRelation(MemberOf.class, OnDeadTarget.UNLINK)
            .addRelation(HeldBy.class, OnDeadTarget.DESPAWN)
            .addRelation(Remembers.class, OnDeadTarget.KEEP)
            .addRelation(Threat.class, OnDeadTarget.DESPAWN, "monster", "player");

    @EachThreadCount
    void sourcesComeInTheOrderOfLinkingAlsoAfterATrimAndARestore(Apps apps) throws IOException {
        App app = apps.build(RELATIONS);
        World world = app.world();
        Entity party = world.spawn();
        List<Entity> all = world.spawnBatch(4, Health::new);
        Stream.of(2, 0, 3, 1).forEach(index -> world.insert(all.get(index), new MemberOf(party, 0)));
        world.insert(all.get(2), new MemberOf(party, 9));
        world.remove(all.get(0), MemberOf.class);
        world.insert(all.get(0), new MemberOf(party, 0), new Disabled());
        world.spawn(new MemberOf(null, 0));
        List<Entity> expected = Stream.of(2, 3, 1, 0).map(all::get).toList();
        assertThat(world.sources(MemberOf.class).of(party)).isEqualTo(expected);

        world.trim();
        App restored =
                apps.build(builder -> builder.addPlugin(RELATIONS).snapshotRules(rules -> rules.declare(Health.class)));
        assertThat(throughBytes(app).restoreInto(restored)).isEmpty();

        assertThat(restored.world().sources(MemberOf.class).of(party)).isEqualTo(expected);
        assertThat(restored.world().sources(MemberOf.class).count(party)).isEqualTo(4);
    }

    @EachThreadCount
    void eachRuleAppliesToATargetThatDiesAndToOneThatWasDead(Apps apps) {
        World world = apps.build(RELATIONS).world();
        Entity target = world.spawn();
        List<Entity> before = List.of(
                world.spawn(new Targets(target)), world.spawn(new HeldBy(target)), world.spawn(new Remembers(target)));
        world.despawn(target);
        List<Entity> after = List.of(
                world.spawn(new Targets(target)), world.spawn(new HeldBy(target)), world.spawn(new Remembers(target)));

        for (List<Entity> sources : List.of(before, after)) {
            assertThat(sources.stream().map(world::isAlive)).containsExactly(true, false, true);
            assertThat(world.has(sources.get(0), Targets.class)).isFalse();
        }
        assertThat(world.sources(Remembers.class).of(target)).containsExactly(before.get(2), after.get(2));
        assertThat(world.sources(Remembers.class).of(world.spawn())).isEmpty();
    }

    @EachThreadCount
    void noObserverSeesALinkToADeadTarget(Apps apps) {
        List<Object> seen = new ArrayList<>();
        World world = apps.build(builder -> builder.addPlugin(RELATIONS)
                        .onRemoved(Health.class, "count", system -> {
                            Query linked = system.query().with(Targets.class);
                            return removed -> seen.add(linked.count());
                        })
                        .onRemoved(Targets.class, "lost", system -> removed -> seen.add(removed.value())))
                .world();
        Entity target = world.spawn(new Health(1));
        world.spawn(new Targets(target));
        world.despawn(target);
        assertThat(seen).containsExactly(0, new Targets(target));
    }

    @Test
    void aLongChainAndACycleAreDespawnedWithoutRecursion() {
        try (App app = App.builder().addPlugin(RELATIONS).build()) {
            World world = app.world();
            Entity first = world.spawn();
            Entity last = first;
            for (int link = 0; link < 100_000; link++) {
                last = world.spawn(new HeldBy(last));
            }
            world.insert(first, new HeldBy(last));
            world.despawn(first);
            assertThat(world.entityCount()).isZero();
        }
    }

    @Test
    void aTargetWithAMillionSourcesLosesThemFromTheMiddle() {
        try (App app = App.builder().addPlugin(RELATIONS).build()) {
            World world = app.world();
            Entity target = world.spawn();
            List<Entity> sources = world.spawnBatch(1_000_000, index -> new Targets(target));
            sources.subList(1, sources.size() - 1).forEach(source -> world.remove(source, Targets.class));
            assertThat(world.sources(Targets.class).of(target)).containsExactly(sources.get(0), sources.get(999_999));
            assertThat(Inspect.tables(world)).hasSize(2);
        }
    }

    @EachThreadCount
    void manyDespawnsByCommandsReachTheSourcesOfEach(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(RELATIONS).addSystem(Stage.UPDATE, "kill", system -> {
            Query targets = system.query().with(Health.class);
            return () -> targets.parallelForEach(row -> row.commands().despawn(row.entity()));
        }));
        World world = app.world();
        List<Entity> targets = world.spawnBatch(20_000, Health::new);
        world.spawnBatch(20, index -> new HeldBy(targets.get(999 * index + 500)));
        app.update();
        assertThat(world.entityCount()).isZero();
    }

    @EachThreadCount
    void aParallelLoopSumsThePairsOfAManyToManyRelation(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(RELATIONS).addSystem(Stage.UPDATE, "sum", system -> {
            Sources threats = system.sources(Threat.class, "monster");
            Query pairs = system.query();
            Read<Threat> threat = pairs.read(Threat.class);
            Query monsters = system.query();
            Write<Score> score = monsters.write(Score.class);
            return () -> monsters.parallelForEach(row -> {
                score.set(row, new Score(0));
                threats.forEach(
                        row.entity(),
                        pair -> score.set(
                                row,
                                new Score(score.get(row).value()
                                        + threat.get(pairs.get(pair)).amount())));
            });
        }));
        World world = app.world();
        List<Entity> monsters = world.spawnBatch(2_000, Score::new);
        List<Entity> players = world.spawnBatch(3, Health::new);
        world.spawnBatch(6_000, index -> new Threat(monsters.get(index / 3), players.get(index % 3), 1 << (index % 3)));
        world.despawn(players.get(1));
        app.update();
        assertThat(monsters).allMatch(monster -> world.get(monster, Score.class).value() == 5);
        assertThat(world.sources(Threat.class, "player").count(players.get(0))).isEqualTo(2_000);
    }

    @EachThreadCount
    void aWriteMayChangeTheDataButNotTheTarget(Apps apps) {
        World world = apps.build(RELATIONS).world();
        Entity party = world.spawn();
        Entity member = world.spawn(new MemberOf(party, 1));
        Query query = world.query();
        Write<MemberOf> memberOf = query.write(MemberOf.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> memberOf.writableColumn("party", long[].class))
                .withMessageContainingAll("MemberOf", "relation", "insert");
        memberOf.set(query.single(), new MemberOf(party, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> memberOf.setIfDifferent(query.single(), new MemberOf(member, 3)))
                .withMessageContainingAll("MemberOf", "target", "insert");
        assertThat(world.get(member, MemberOf.class)).isEqualTo(new MemberOf(party, 2));
    }

    @EachThreadCount
    void directAccessMayDespawnTheSourcesThatItVisits(Apps apps) {
        World world = apps.build(RELATIONS).world();
        Entity target = world.spawn();
        world.spawnBatch(5, index -> new Targets(target));
        world.sources(Targets.class).forEach(target, world::despawn);
        assertThat(world.entityCount()).isOne();
    }

    @EachThreadCount
    void theHierarchyAnswersAsARelation(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        Entity parent = world.spawn();
        List<Entity> children = world.spawnBatch(3, index -> new Parent(parent));
        assertThat(world.sources(Parent.class).of(parent)).isEqualTo(children);
        assertThat(world.sources(Parent.class).count(children.get(0))).isZero();
    }

    @EachThreadCount
    void aTypeThatHasBecomeARelationIsLinkedAndSettledByTheRestore(Apps apps) throws IOException {
        App old = apps.build(builder -> builder.snapshotRules(rules -> rules.declare(Targets.class)));
        Entity target = old.world().spawn();
        Entity linked = old.world().spawn(new Targets(target));
        Entity dangling = old.world().spawn(new Targets(Entity.fromBits(-1)));
        App app = apps.build(RELATIONS);
        throughBytes(old).restoreInto(app);
        assertThat(app.world().sources(Targets.class).of(target)).containsExactly(linked);
        assertThat(app.world().has(dangling, Targets.class)).isFalse();
    }

    @EachThreadCount
    void misuseNamesTheTypeAndTheFix(Apps apps) {
        World world = apps.build(RELATIONS).world();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.sources(Health.class))
                .withMessageContainingAll("Health", "addRelation");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.sources(Threat.class))
                .withMessageContainingAll("Threat", "[monster, player]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> App.builder().addRelation(Health.class, OnDeadTarget.KEEP))
                .withMessageContainingAll("Health", "no field of type Entity");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> App.builder().addRelation(Threat.class, OnDeadTarget.KEEP))
                .withMessageContainingAll("Threat", "[monster, player]");
        assertThatIllegalStateException()
                .isThrownBy(() -> App.builder()
                        .addPlugin(RELATIONS)
                        .addRelation(Targets.class, OnDeadTarget.KEEP)
                        .build())
                .withMessageContainingAll("Targets.entity", "twice");
        AtomicReference<Sources> kept = new AtomicReference<>();
        apps.build(builder -> builder.addPlugin(RELATIONS).addSystem(Stage.UPDATE, "keep", system -> {
            kept.set(system.sources(Targets.class));
            return () -> {};
        }));
        assertThatIllegalStateException()
                .isThrownBy(() -> kept.get().count(Entity.fromBits(1)))
                .withMessageContainingAll("'keep'", "not running");
    }
}
