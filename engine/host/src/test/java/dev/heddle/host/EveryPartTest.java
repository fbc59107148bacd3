package dev.heddle.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.collision.Contacts;
import dev.heddle.host.contract.Warnings;
import dev.heddle.host.export.Export;
import dev.heddle.host.export.Exports;
import dev.heddle.host.export.NodeType;
import dev.heddle.host.input.Actions;
import dev.heddle.host.input.Input;
import dev.heddle.host.memory.MemoryHost;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.testkit.AppCheck;
import dev.heddle.testkit.TestApp;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All the parts in one app, under the testkit's checks and through a snapshot. */
class EveryPartTest {
    record Speed(float speed) {}

    private record Level(MemoryHost host, MemoryNode runner, MemoryNode wall) implements Plugin {
        static Level load() {
            MemoryHost host = new MemoryHost();
            Level level = new Level(host, host.newNode("runner", "Speed"), host.newBody("wall"));
            host.setProperty(level.runner, "speed", 2);
            host.attach(host.root(), level.wall);
            host.attach(level.wall, level.runner);
            host.setAction("right", 1);
            host.touch(level.runner, level.wall);
            return level;
        }

        @Override
        public void addTo(App.Builder app) {
            app.addPlugin(SceneMirror.of(host))
                    .addPlugin(Exports.of(host)
                            .with(NodeType.of(Export.of(new Speed(1)).withAllFields())))
                    .addPlugin(Collisions.of(host.physics()))
                    .addPlugin(TransformSync.of(host).withMode(SyncMode.TWO_WAY))
                    .addPlugin(Input.of(host.input()).withActions("right"))
                    .addSystem(Stage.FIXED_UPDATE, "run", EveryPartTest::run);
        }

        Entity entityOf(App app, MemoryNode node) {
            return Nodes.of(app.world(), host).entityOf(node);
        }

        float runnerX() {
            return host.transformOf(runner).translation().x();
        }
    }

    private static Runnable run(SystemSetup system) {
        Actions actions = Actions.of(system);
        Query runners = system.query();
        Read<Speed> speed = runners.read(Speed.class);
        Write<Transform> transform = runners.write(Transform.class);
        return () -> runners.parallelForEach(row -> {
            float x =
                    transform.get(row).translation().x() + speed.get(row).speed() * actions.axis("undeclared", "right");
            transform.set(row, transform.get(row).withTranslation(new Vec3(x, 0, 0)));
        });
    }

    @AutoClose
    final Warnings warnings = Warnings.capture();

    @Test
    void aHostedAppPassesTheTestkitsChecks() {
        AppCheck check = AppCheck.of(app -> Level.load().addTo(app)).withFrames(4);

        check.assertDeterministic();
        check.assertNoUndeclaredWrites();
    }

    @Test
    void aSnapshotGoesOnInAnotherCopyOfTheScene(@TempDir Path folder) throws IOException {
        Level first = Level.load();
        Entity runner;
        try (TestApp test = TestApp.start(first)) {
            test.advanceFrames(3);
            runner = first.entityOf(test.app(), first.runner);
            test.world().insert(runner, new Speed(10));
            Snapshot.take(test.app()).writeTo(folder.resolve("saved"));
        }
        Level second = Level.load();

        try (TestApp test = TestApp.start(second)) {
            assertThat(Snapshot.readFrom(folder.resolve("saved")).restoreInto(test.app()))
                    .isEmpty();
            test.advance();

            assertThat(second.entityOf(test.app(), second.runner)).isEqualTo(runner);
            assertThat(test.world().entityCount()).isEqualTo(2);
            assertThat(second.runnerX()).isEqualTo(16);
            assertThat(test.world().resource(Contacts.class).touching(runner))
                    .containsExactly(second.entityOf(test.app(), second.wall));
        }
        assertThat(warnings.messages()).hasSize(2).allMatch(message -> message.contains("undeclared"));
    }
}
