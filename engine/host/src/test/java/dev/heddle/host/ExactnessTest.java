package dev.heddle.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.host.contract.Warnings;
import dev.heddle.host.input.KeyChanged;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A random {@link Game} is replayed without its host, and goes on bit for bit after a restore. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SAME_THREAD)
class ExactnessTest {
    private static final int FRAMES = 30;

    @AutoClose
    final Warnings warnings = Warnings.capture();

    private final List<App> apps = new ArrayList<>();

    /** The last two are games in which a parent loses its reference, and siblings leave together, around a restore. */
    static IntStream seeds() {
        return IntStream.concat(IntStream.range(0, Integer.getInteger("seeds", 8)), IntStream.of(17, 57));
    }

    @AfterEach
    void closeApps() {
        apps.forEach(App::close);
    }

    private App newApp(Game game, int seed, int threads) {
        App app = game.newApp(threads, seed % 4 == 3 ? SyncMode.ONE_WAY : SyncMode.TWO_WAY);
        apps.add(app);
        return app;
    }

    private static Snapshot throughAFile(App app) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Snapshot.take(app).writeTo(file);
        return Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()));
    }

    private static void playAlike(Game game, App app, Game otherGame, App other) {
        game.playFrame(app);
        otherGame.playFrame(other);
        assertThat(Snapshot.checksumParts(other.world()))
                .as("frame %d", app.world().resource(Time.class).frame())
                .containsExactlyElementsOf(Snapshot.checksumParts(app.world()));
        assertThat(otherGame.scene()).isEqualTo(game.scene());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRecordingIsReplayedFromAnyMomentWithoutTouchingTheHost(int seed, @TempDir Path folder) throws IOException {
        Game game = new Game(seed);
        App app = newApp(game, seed, 1);
        for (int frame = 0; frame < seed % 3 * 5; frame++) {
            game.playFrame(app);
        }
        Path log = folder.resolve("run.log");
        List<Snapshot> checkpoints = new ArrayList<>();
        try (Recording recording = Recording.start(app, log)) {
            for (int frame = 0; frame < FRAMES; frame++) {
                if (frame % 10 == 0) {
                    checkpoints.add(throughAFile(app));
                }
                game.playFrame(app);
                if (frame == 15) {
                    // The scene is not put back, so the app has much to catch up with.
                    checkpoints.get(1).restoreInto(app);
                }
            }
            app.close();
            assertThat(recording.gaps()).isEmpty();
        }

        for (Snapshot checkpoint : checkpoints) {
            Game stranger = new Game(-1);
            App other = newApp(stranger, seed, 4);
            stranger.host.refuseAllCalls();
            try (Replay replay = Replay.open(other, log, checkpoint)) {
                assertThat(replay.runToEnd()).as("%s", replay).isTrue();
                assertThat(replay.gaps()).isEmpty();
            }
            assertThat(Snapshot.checksumParts(other.world())).isEqualTo(Snapshot.checksumParts(app.world()));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRestoreBeforeEveryFrameChangesNothing(int seed) throws IOException {
        Game game = new Game(seed);
        App app = newApp(game, seed, 1);
        Game otherGame = new Game(seed);
        App other = newApp(otherGame, seed, 4);
        // No host holds this key, and it must stay down all the same.
        apps.forEach(each -> each.inbox().send(new KeyChanged(2, true)));

        for (int frame = 0; frame < FRAMES; frame++) {
            assertThat(throughAFile(app).restoreInto(other)).isEmpty();
            playAlike(game, app, otherGame, other);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNewAppOnTheSceneAsItWasGoesOnBitForBit(int seed) throws IOException {
        Game game = new Game(seed);
        App app = newApp(game, seed, 1);
        Game otherGame = new Game(seed);
        App builderOfTheScene = newApp(otherGame, seed, 1);
        game.touchesAfterSteps = false;
        otherGame.touchesAfterSteps = false;
        for (int frame = 0; frame < FRAMES; frame++) {
            playAlike(game, app, otherGame, builderOfTheScene);
        }
        // A report that waits in the host is no part of the scene, so the last frames take them all.
        do {
            game.playSteps(app, 1);
            otherGame.playSteps(builderOfTheScene, 1);
        } while (game.hasDeadNodes(app));
        builderOfTheScene.close();

        App other = newApp(otherGame, seed, 4);
        other.start();
        otherGame.repeatInput();
        assertThat(throughAFile(app).restoreInto(other)).isEmpty();

        for (int frame = 0; frame < FRAMES; frame++) {
            playAlike(game, app, otherGame, other);
        }
    }
}
