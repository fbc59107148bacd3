package dev.heddle.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.External;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.NodeGroups;
import dev.heddle.host.scene.RefreshGroups;
import dev.heddle.host.transform.Transform;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a random game does not do while it is recorded. Each test replays into the app that it recorded. */
class RecordingTest extends MemoryCases {
    @TempDir
    Path folder;

    private final Plugin declared = builder -> builder.snapshotRules(rules -> rules.declare(Movement.class));

    private List<String> record(Runnable play) throws IOException {
        try (Recording recording = Recording.start(app.app(), folder.resolve("run.log"))) {
            play.run();
            return recording.gaps();
        }
    }

    private void assertReplays() throws IOException {
        long recorded = Snapshot.checksum(app.world());
        try (Replay replay = Replay.open(app.app(), folder.resolve("run.log"))) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
        }
        assertThat(Snapshot.checksum(app.world())).isEqualTo(recorded);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
    void aHostThatThrewFailsAlikeInTheReplay(int afterCalls) throws IOException {
        mirror(goingOn, Collisions.of(host.physics()), in(Stage.FIXED_UPDATE, RecordingTest::moveAll));

        assertThat(record(() -> {
                    host.failOnce(add(root, "N", "Actor"), afterCalls);
                    List.of(1, 1, 1).forEach(this::frame);
                }))
                .isEmpty();
        assertThat(failures).hasSize(1);

        assertReplays();
        assertThat(failures).hasSize(2);
        assertThat(failures.get(1).frame()).isEqualTo(failures.get(0).frame());
    }

    private static void moveAll(World direct) {
        direct.query().with(Transform.class).forEach(row -> {
            float x = direct.get(row.entity(), Transform.class).translation().x();
            direct.insert(row.entity(), at(x + 1, 0));
        });
    }

    @Test
    void referencesThatArePutOnByHandAndGroupsThatAreRefreshedAreReplayed() throws IOException {
        MemoryNode mirrored = add(root, "N");
        MemoryNode loose = host.newNode("loose", "Actor");
        host.setProperty(loose, "speed", 7);
        mirror(declared);
        Entity entity = entityOf(mirrored);

        assertThat(record(() -> {
                    host.addToGroup(mirrored, "late");
                    app.app().inbox().send(new RefreshGroups(entity));
                    app.app().inbox().submit(commands -> commands.spawn(NodeRef.to(loose)));
                    frame(1);
                }))
                .isEmpty();
        Entity byHand = entityOf(loose);

        assertReplays();
        assertThat(world.get(entity, NodeGroups.class).names()).containsExactly("late");
        assertThat(world.get(byHand, Speed.class)).isEqualTo(new Speed(7));
    }

    @Test
    void aReplayedEntityHasNoNodeUntilTheAppGoesOnWithItsHost() throws IOException {
        MemoryNode node = add(root, "N");
        mirror(in(Stage.FIXED_UPDATE, RecordingTest::moveAll));
        Entity entity = entityOf(node);
        record(() -> frame(3));
        host.move(node, at(0, 0));

        assertReplays();
        assertThat(nodeOf(entity)).isNull();
        assertThatIllegalStateException()
                .isThrownBy(world.get(entity, NodeRef.class)::node)
                .withMessageContaining("External");

        frame(1);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(host.transformOf(node)).isEqualTo(at(4, 0));
    }

    @Test
    void aSystemThatUsesNodesIsOneGap() throws IOException {
        MemoryNode node = add(root, "N");
        mirror(in(Stage.UPDATE, direct -> Nodes.of(direct, host).entityOf(node)));

        assertThat(record(() -> List.of(1, 1).forEach(this::frame)))
                .singleElement()
                .asString()
                .contains("used Nodes", "External");
    }

    @Test
    void nodesInASourceOrBetweenFramesAreNoGap() throws IOException {
        MemoryNode node = add(root, "N");
        mirror(builder -> builder.addSystem(Stage.UPDATE, "pick", system -> {
            Nodes<MemoryNode> nodes = Nodes.of(system, host);
            External<Entity> picked = system.external(Entity.class);
            World direct = system.world();
            return () -> direct.insert(picked.read(() -> nodes.entityOf(node)), new Actor());
        }));

        assertThat(record(() -> {
                    frame(1);
                    assertThat(get(node, Actor.class)).isNotNull();
                    frame(1);
                }))
                .isEmpty();
        assertReplays();
    }
}
