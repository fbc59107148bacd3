package dev.heddle.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.input.Actions;
import dev.heddle.host.input.Input;
import dev.heddle.host.input.Keys;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.NodeGroups;
import dev.heddle.host.scene.Protected;
import dev.heddle.host.transform.IgnoresHostMoves;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Users' files name the host's own records, so one that was written by the first release must keep loading. Never write
 * it again.
 */
class StoredSnapshotTest extends MemoryCases {
    @Test
    void aSnapshotOfTheFirstReleaseLoadsWhole() throws IOException {
        MemoryNode parent = add(root, "P");
        MemoryNode node = add(parent, "N");
        host.addToGroup(node, "a");
        List<Boolean> held = new ArrayList<>();
        mirror(
                Collisions.of(host.physics()),
                Input.withoutHost().withActions("jump"),
                probe(Stage.UPDATE, held, system -> {
                    Actions actions = Actions.of(system);
                    Keys keys = Keys.of(system);
                    return () -> actions.isHeld("jump") && keys.isHeld(1);
                }));
        try (InputStream stored = getClass().getResourceAsStream("version1.snapshot")) {
            assertThat(Snapshot.readFrom(stored).restoreInto(app.app())).isEmpty();
        }
        frame(1);
        assertThat(host.transformOf(node)).isEqualTo(at(3, 4));
        assertThat(List.of(
                        get(node, Protected.class),
                        get(node, IgnoresHostMoves.class),
                        get(node, NodeGroups.class),
                        get(node, Parent.class)))
                .containsExactly(
                        new Protected(),
                        new IgnoresHostMoves(),
                        new NodeGroups(List.of("a")),
                        new Parent(entityOf(parent)));
        assertThat(held).containsExactly(true);
    }
}
