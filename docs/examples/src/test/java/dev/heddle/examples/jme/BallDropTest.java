package dev.heddle.examples.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.collision.Contacts;
import dev.heddle.host.testing.TestScene;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.Vec3;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SAME_THREAD)
class BallDropTest {
    private static final Duration FRAME = Duration.ofNanos(16_666_667);
    private static final List<String> STORY = List.of(
            "bullet and wall touch",
            "bullet and wall part",
            "ball and sensor touch",
            "ball and sensor part",
            "ball and floor touch");

    private final Node root = new Node("root");
    private final List<String> told = new ArrayList<>();
    private BallDrop level;
    private App app;

    @AutoClose
    private TestScene<Spatial> scene;

    @BeforeEach
    void load() {
        level = BallDrop.loadInto(root);
        app = level.builder(told::add).build();
        scene = TestScene.of(app, level.host.scene());
        app.start();
    }

    /** As the real loop does, it also updates the controls after each frame. */
    private void play(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            level.host.runFrame(app, FRAME);
            root.updateLogicalState(1 / 60f);
            root.updateGeometricState();
        }
    }

    private Transform transformOf(Spatial spatial) {
        return app.world().get(scene.entityOf(spatial), Transform.class);
    }

    private List<Entity> touching(Spatial spatial) {
        return app.world().resource(Contacts.class).touching(scene.entityOf(spatial));
    }

    @Test
    void aRecordingTellsTheSameStoryWithNoPhysicsStep(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("run.log");
        try (Recording recording = Recording.start(app, log)) {
            play(120);
            assertThat(recording.gaps()).isEmpty();
        }
        told.clear();

        try (Replay replay = Replay.open(app, log)) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
        }
        assertThat(told).isEqualTo(STORY);
    }

    @Test
    void aRestoreBeforeEveryFrameChangesNothing() {
        play(120);
        long undisturbed = Snapshot.checksum(app.world());
        scene.close();
        told.clear();

        load();
        for (int frame = 0; frame < 120; frame++) {
            Snapshot.take(app).restoreInto(app);
            play(1);
        }

        assertThat(told).isEqualTo(STORY);
        assertThat(Snapshot.checksum(app.world())).isEqualTo(undisturbed);
    }

    @Test
    void aBallFallsThroughASensorOntoAFloorAndStaysThere() {
        play(400);
        assertThat(told).isEqualTo(STORY);
        assertThat(transformOf(level.ball).translation().y()).isCloseTo(0.5f, within(0.01f));
        assertThat(touching(level.ball)).containsExactly(scene.entityOf(level.floor));
    }

    @Test
    void aBulletThatIsDestroyedInMidContactLeavesTheTreeAndTheSpace() {
        Entity bullet = scene.entityOf(level.bullet);
        play(20);
        assertThat(told).containsExactly("bullet and wall touch", "bullet and wall part");
        assertThat(app.world().isAlive(bullet)).isFalse();
        assertThat(level.bullet.getParent()).isNull();
        assertThat(level.host.physics().space().countRigidBodies()).isEqualTo(3);
        assertThat(touching(level.wall)).isEmpty();
    }

    @Test
    void aReparentedBallKeepsItsEntityAndItsContactAndFollowsItsParent() {
        play(120);
        Entity ball = scene.entityOf(level.ball);
        Node cart = new Node("cart");
        cart.setLocalTranslation(-3, 0, 0);
        root.attachChild(cart);
        cart.attachChild(level.ball);
        play(30);
        assertThat(scene.entityOf(level.ball)).isEqualTo(ball);
        assertThat(app.world().get(ball, Parent.class)).isEqualTo(new Parent(scene.entityOf(cart)));
        assertThat(level.ball.getControl(RigidBodyControl.class).getPhysicsLocation().x)
                .isCloseTo(-3, within(0.01f));
        assertThat(transformOf(level.ball).translation().x()).isCloseTo(0, within(0.01f));
        assertThat(told).isEqualTo(STORY);
    }

    @Test
    void aBallThatIsDetachedAndAddedBackTouchesAgainAsANewEntity() {
        play(120);
        Entity first = scene.entityOf(level.ball);
        told.clear();
        level.ball.removeFromParent();
        play(5);
        assertThat(told).containsExactly("ball and floor part");
        assertThat(level.ball.getControl(RigidBodyControl.class).isInWorld()).isFalse();
        root.attachChild(level.ball);
        play(5);
        assertThat(scene.entityOf(level.ball)).isNotEqualTo(first);
        assertThat(told).containsExactly("ball and floor part", "ball and floor touch");
    }

    @Test
    void aPauseStopsThePhysicsAndTheGameThenGoesOn() {
        play(25);
        float height = level.ball.getLocalTranslation().y;
        app.setPaused(true);
        play(100);
        assertThat(level.ball.getLocalTranslation().y).isEqualTo(height).isBetween(4f, 4.9f);
        app.setPaused(false);
        play(1);
        assertThat(level.ball.getLocalTranslation().y).isCloseTo(height - 26 * 9.81f / 3600, within(0.001f));
        play(100);
        assertThat(told).isEqualTo(STORY);
    }

    @Test
    void aSystemsWriteMovesEvenASleepingBody() {
        play(400);
        told.clear();
        app.world().insert(scene.entityOf(level.ball), transformOf(level.ball).withTranslation(new Vec3(0, 3, 0)));
        play(120);
        assertThat(told)
                .containsExactly(
                        "ball and floor part", "ball and sensor touch", "ball and sensor part", "ball and floor touch");
    }

    @Test
    void aSensorIgnoresWhatIsOnlyInItsBoundingBox() {
        Node bubble = new Node("bubble");
        bubble.setLocalTranslation(1.3f, 1.8f, 1.3f);
        play(120);
        bubble.addControl(new GhostControl(new SphereCollisionShape(1)));
        root.attachChild(bubble);
        play(5);
        assertThat(bubble.getControl(GhostControl.class).getOverlappingObjects())
                .contains(level.ball.getControl(RigidBodyControl.class));
        assertThat(touching(bubble)).doesNotContain(scene.entityOf(level.ball));
    }

    @Test
    void theRealLoopTellsTheSameStory() throws Exception {
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        List<String> heard = new CopyOnWriteArrayList<>();
        try {
            BallDropGame.play(heard::add).get(100, TimeUnit.SECONDS);
        } finally {
            // The headless context installs one for the whole JVM.
            Thread.setDefaultUncaughtExceptionHandler(handler);
        }
        assertThat(heard).isEqualTo(STORY);
    }
}
