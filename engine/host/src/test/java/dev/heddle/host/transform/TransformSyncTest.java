package dev.heddle.host.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.host.NodeRef;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.SceneMirror;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformSyncTest extends MemoryCases {
    @Test
    void oneWaySyncTouchesOnlyTheHundredthThatMoved() {
        List<MemoryNode> nodes = IntStream.range(0, 10_000)
                .mapToObj(number -> add(root, "n" + number))
                .toList();
        start(SceneMirror.of(host), TransformSync.of(spy.on(TransformHost.class, host.transforms())));
        frame(1);
        List<MemoryNode> movers = IntStream.range(0, 100)
                .mapToObj(number -> nodes.get(number * 100))
                .toList();
        movers.forEach(node -> world.insert(entityOf(node), at(1, 0)));
        world.insert(entityOf(nodes.get(1)), at(0, 0));
        spy.forget();
        frame(2);
        assertThat(spy.subjectsOf("setTransform")).isEqualTo(movers).isEqualTo(spy.subjectsOf("transformOf"));
    }

    @Test
    void itWorksWithoutTheMirrorAndAnEntitysOwnTransformWins() {
        start(TransformSync.of(host).withMode(SyncMode.TWO_WAY));
        MemoryNode node = host.newNode("N");
        Entity entity = world.spawn(at(3, 0));
        frame(1);
        world.insert(entity, NodeRef.to(node));
        frame(1);
        assertThat(host.transformOf(node)).isEqualTo(at(3, 0));
        world.despawn(entity);
        assertThat(isAlive(node)).isTrue();
    }

    @Test
    void aNodeWithNoTransformGetsNone() {
        MemoryNode node = add(root, "timer");
        host.move(node, null);
        mirror();
        frame(1);
        assertThat(get(node, Transform.class)).isNull();
    }

    @Test
    void aNanIsWrittenOnce() {
        MemoryNode node = add(root, "N");
        start(
                SceneMirror.of(host),
                TransformSync.of(spy.on(TransformHost.class, host.transforms())).withMode(SyncMode.TWO_WAY));
        world.insert(entityOf(node), at(Float.NaN, 0));
        frame(2);
        world.insert(entityOf(node), at(Float.NaN, 0));
        frame(1);
        assertThat(spy.subjectsOf("setTransform")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThatThrowsIsTriedAgainAndHoldsUpNoOther(boolean teleports) {
        MemoryNode faulty = add(root, "faulty");
        MemoryNode jumper = add(root, "jumper");
        MemoryNode mover = add(root, "mover");
        start(goingOn, SceneMirror.of(host), TransformSync.of(host));
        frame(1);
        List.of(faulty, jumper, mover).forEach(node -> world.insert(entityOf(node), at(1, 0)));
        (teleports ? List.of(faulty, jumper) : List.of(jumper))
                .forEach(node -> world.insert(entityOf(node), new Teleport()));
        host.failOnce(faulty, 0);
        frame(1);
        assertThat(failures).extracting(SystemFailure::system).containsExactly(TransformSync.WRITE);
        assertThat(Stream.of(faulty, jumper, mover).map(host::transformOf))
                .containsExactly(at(0, 0), at(1, 0), at(1, 0));
        assertThat(get(jumper, Teleport.class)).isNull();
        frame(1);
        assertThat(host.transformOf(faulty)).isEqualTo(at(1, 0));
        assertThat(failures).hasSize(1);
    }

    @Test
    void aReadThatThrowsHoldsUpNoOther() {
        MemoryNode faulty = add(root, "faulty");
        MemoryNode other = add(root, "other");
        mirror(goingOn);
        host.move(other, at(1, 0));
        host.failOnce(faulty, 0);
        frame(1);
        assertThat(failures).hasSize(1);
        assertThat(get(other, Transform.class)).isEqualTo(at(1, 0));
    }
}
