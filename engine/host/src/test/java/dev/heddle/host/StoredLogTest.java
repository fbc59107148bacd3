package dev.heddle.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.input.Input;
import dev.heddle.host.memory.MemoryHost;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A log of the first release holds nothing that the host said, but it agreed if the host said the same again, and must
 * go on doing so. Never write it again.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SAME_THREAD)
class StoredLogTest {
    private final MemoryHost host = new MemoryHost();
    private final MemoryNode ball = host.newBody("ball");
    private final MemoryNode wall = host.newBody("wall");
    private final App app = App.builder()
            .addPlugin(SceneMirror.of(host))
            .addPlugin(TransformSync.of(host).withMode(SyncMode.TWO_WAY))
            .addPlugin(Collisions.of(host.physics()))
            .addPlugin(Input.of(host.input()).withActions("jump"))
            .build();

    /** What the host does before each frame. */
    private final List<Runnable> script = List.of(
            () -> host.attach(host.root(), wall),
            () -> host.attach(wall, ball),
            () -> host.move(ball, Transform.IDENTITY.withTranslation(new Vec3(1, 2, 3))),
            () -> host.touch(ball, wall),
            () -> host.setAction("jump", 1),
            () -> host.destroy(wall));

    /** How the file was made. */
    public static void main(String[] file) throws IOException {
        StoredLogTest test = new StoredLogTest();
        Recording recording = Recording.start(test.app, Path.of(file[0]));
        for (Runnable change : test.script) {
            change.run();
            test.app.advance(Duration.ofMillis(20));
        }
        recording.close();
    }

    @Test
    void itAgreesIfTheHostDoesTheSameAgainAndSaysThatItAsked(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("version1.log");
        try (InputStream in = getClass().getResourceAsStream("version1.log.bin")) {
            Files.copy(in, log);
        }

        try (app;
                Replay replay = Replay.open(app, log)) {
            for (Runnable change : script) {
                change.run();
                assertThat(replay.nextFrame()).as("%s", replay).isTrue();
            }
            assertThat(replay.runToEnd()).isTrue();
            assertThat(replay.gaps()).isNotEmpty().allMatch(gap -> gap.contains("its source ran in the replay"));
        }
    }
}
