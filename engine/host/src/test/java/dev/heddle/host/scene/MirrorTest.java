package dev.heddle.host.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.transform.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorTest extends MemoryCases {
    @Test
    void aFrameWithNoTreeChangeAsksTheHostNothingAboutTenThousandNodes() {
        List<MemoryNode> nodes = IntStream.range(0, 10_000)
                .mapToObj(number -> add(root, "n" + number))
                .toList();
        mirror();
        spy.forget();
        frame(1);
        assertThat(spy.methods()).containsExactly("pollTreeChanges");
        spy.forget();
        host.attach(nodes.get(1), nodes.get(2));
        frame(1);
        assertThat(spy.methods()).hasSizeLessThan(20);
    }

    @Test
    void aDeepChainComesAndGoesWithoutRecursion() {
        MemoryNode top = add(root, "top");
        MemoryNode last = top;
        for (int depth = 1; depth < 20_000; depth++) {
            last = add(last, "link");
        }
        mirror();
        assertThat(world.entityCount()).isEqualTo(20_000);
        host.detach(top);
        frame(0);
        assertThat(world.entityCount()).isZero();
        host.attach(root, top);
        frame(0);
        world.despawn(entityOf(top));
        assertThat(world.entityCount()).isZero();
        assertThat(isAlive(last)).isFalse();
    }

    @Test
    void aCarrierUnderANodeThatIsAboutToBeDestroyedIsRejected() {
        MemoryNode parent = add(root, "P");
        mirror();
        MemoryNode carrier = host.newNode("Legs", "Movement");
        host.attach(parent, carrier);
        host.doomAlone(parent);
        frame(0);
        assertThat(converted).isEmpty();
        assertThat(isAlive(carrier)).isTrue();
        assertThat(warnings.messages()).singleElement().asString().contains("root/P/Legs", "about to be destroyed");
    }

    @Test
    void aNodeThatIsTakenOutOfItsParentsHierarchySurvivesThatDespawn() {
        MemoryNode owner = add(root, "owner");
        MemoryNode weapon = add(owner, "weapon");
        mirror();
        Entity entity = entityOf(weapon);
        host.attach(root, weapon);
        world.remove(entity, Parent.class);
        world.despawn(entityOf(owner));
        frame(0);
        assertThat(entityOf(weapon)).isEqualTo(entity);
    }

    @Test
    void anObserverMayDespawnAnEntityAsItIsMirrored() {
        mirror(builder -> builder.onAdded(Hero.class, "no heroes", system -> {
            World direct = system.world();
            return added -> direct.despawn(added.entity());
        }));
        MemoryNode hero = add(root, "hero", "Hero");
        add(hero, "sword");
        MemoryNode other = add(root, "other");
        frame(0);
        frame(0);
        assertThat(isAlive(hero)).isFalse();
        assertThat(findEntity(other)).isNotNull();
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void aSecondReferenceToANodeIsRefused() {
        MemoryNode node = add(root, "N");
        mirror(goingOn);
        Entity first = entityOf(node);
        Entity second = world.spawn(NodeRef.to(node));
        assertThat(failures)
                .singleElement()
                .extracting(Throwable::getMessage)
                .asString()
                .contains("root/N", first.toString(), "one entity");
        assertThat(world.has(second, NodeRef.class)).isFalse();
        assertThat(entityOf(node)).isEqualTo(first);
        assertThat(isAlive(node)).isTrue();
    }

    @Test
    void nodesAreRefusedInAParallelLoop() {
        add(root, "N");
        mirror(builder -> builder.addSystem(Stage.UPDATE, "peek", system -> {
            Nodes<MemoryNode> nodes = Nodes.of(system, host);
            Query all = system.query();
            Read<NodeRef> reference = all.read(NodeRef.class);
            return () -> all.parallelForEach(row -> nodes.nodeOf(reference.get(row)));
        }));
        assertThatIllegalStateException().isThrownBy(() -> frame(0)).withMessageContaining("parallel loop");
    }

    @Test
    void nodesFromAWorldAreRefusedInAParallelLoopToo() {
        add(root, "N");
        mirror();
        Nodes<MemoryNode> nodes = Nodes.of(world, host);
        Query all = world.query();
        Read<NodeRef> reference = all.read(NodeRef.class);
        assertThatIllegalStateException()
                .isThrownBy(() -> all.parallelForEach(row -> nodes.nodeOf(reference.get(row))))
                .withMessageContaining("parallel loop");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void aHostThatThrowsOnceLosesNoNode(int afterCalls) {
        mirror(goingOn);
        MemoryNode node = add(root, "N", "Actor");
        MemoryNode child = add(node, "C");
        MemoryNode other = add(root, "other");
        host.setProperty(add(node, "Legs", "Movement"), "maxSpeed", 42);
        host.failOnce(node, afterCalls);
        frame(0);
        frame(0);
        assertThat(failures)
                .singleElement()
                .extracting(Throwable::getMessage)
                .asString()
                .contains("fault at root/N");
        assertThat(List.of(
                        get(node, Speed.class),
                        get(node, Transform.class),
                        get(child, Parent.class),
                        get(other, NodeName.class)))
                .containsExactly(new Speed(1), at(0, 0), new Parent(entityOf(node)), new NodeName("other"));
        assertThat(get(node, Movement.class)).isEqualTo(new Movement(42));
        assertThat(world.entityCount()).isEqualTo(3);
    }

    @Test
    void aRequirementThatThrowsOnceLosesNoNode() {
        AtomicInteger calls = new AtomicInteger();
        mirror(
                goingOn,
                builder ->
                        builder.addRequirement(Hero.class, Stock.class, () -> new Stock(1 / calls.getAndIncrement())));
        MemoryNode node = add(root, "N", "Hero");
        frame(0);
        assertThat(failures).hasSize(1);
        assertThat(world.entityCount()).isZero();
        frame(0);
        assertThat(get(node, Stock.class)).isEqualTo(new Stock(1));
    }

    @Test
    void misuseIsNamed() {
        SceneMirror<MemoryNode> mirror = SceneMirror.of(host).withMarker("Hero", new Hero());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mirror.withMarker("Hero", new Buff()))
                .withMessageContaining("'Hero' has a marker already");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mirror.withMarker(" ", new Buff()))
                .withMessageContaining("blank");
        assertThatIllegalStateException()
                .isThrownBy(() -> App.builder()
                        .addPlugin(mirror)
                        .addPlugin(SceneMirror.of(host))
                        .build())
                .withMessageContaining("heddle.host.scene");
        start();
        assertThatIllegalStateException().isThrownBy(() -> findEntity(root)).withMessageContaining("Add SceneMirror");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void afterAnyChangesTheEntitiesAreTheTree(long seed) {
        Random random = new Random(seed);
        List<MemoryNode> nodes = new ArrayList<>();
        mirror();
        for (int round = 0; round < 300; round++) {
            for (int change = random.nextInt(8); change > 0; change--) {
                changeSomething(nodes, random);
                nodes.removeIf(node -> !isAlive(node));
            }
            frame(0);
            List<MemoryNode> mirrored = nodes.stream().filter(this::isShown).toList();
            assertThat(world.entityCount()).isEqualTo(mirrored.size());
            for (MemoryNode node : mirrored) {
                MemoryNode parent = host.parentOf(node);
                assertThat(get(node, Parent.class))
                        .isEqualTo(parent.equals(root) ? null : new Parent(entityOf(parent)));
                assertThat(get(node, NodeName.class).value()).isEqualTo(host.nameOf(node));
            }
        }
    }

    private void changeSomething(List<MemoryNode> nodes, Random random) {
        MemoryNode parent = nodes.isEmpty() || random.nextInt(4) == 0 ? root : nodes.get(random.nextInt(nodes.size()));
        int kind = nodes.isEmpty() ? 0 : random.nextInt(12);
        if (kind < 4) {
            MemoryNode node = add(parent, "n");
            host.setExcluded(node, random.nextInt(12) == 0);
            nodes.add(node);
            return;
        }
        MemoryNode node = nodes.get(random.nextInt(nodes.size()));
        switch (kind) {
            case 4 -> host.detach(node);
            case 5 -> host.destroy(node);
            case 6 -> host.rename(node, "n" + random.nextInt(3));
            case 7 -> Optional.ofNullable(findEntity(node)).ifPresent(world::despawn);
            default -> {
                if (ancestry(parent).noneMatch(node::equals)) {
                    host.attach(parent, node);
                }
            }
        }
    }

    private boolean isShown(MemoryNode node) {
        return ancestry(node).anyMatch(root::equals) && ancestry(node).noneMatch(host::isExcluded);
    }

    private Stream<MemoryNode> ancestry(MemoryNode node) {
        return Stream.iterate(node, Objects::nonNull, host::parentOf);
    }
}
