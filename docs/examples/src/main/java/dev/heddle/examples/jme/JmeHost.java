package dev.heddle.examples.jme;

import com.jme3.scene.Node;
import dev.heddle.app.App;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;

/**
 * The parts of the adapter, and the order of a frame. Make and use it on the update thread, to which the physics space
 * is tied.
 */
public final class JmeHost {
    private final JmeScene scene;
    private final JmePhysics physics;
    private final JmeInput input = new JmeInput();
    private Duration unstepped = Duration.ZERO;

    public JmeHost(Node root) {
        scene = new JmeScene(root);
        physics = new JmePhysics(scene);
    }

    public JmeScene scene() {
        return scene;
    }

    public JmePhysics physics() {
        return physics;
    }

    public JmeInput input() {
        return input;
    }

    /**
     * Runs a frame, with a physics step after each of the app's. So physics keeps to the app's step, speed, pause and
     * catch-up cap.
     */
    public void runFrame(App app, Duration realDelta) {
        Time time = app.world().resource(Time.class);
        app.beginFrame(realDelta);
        Duration step = app.world().resource(TimeSettings.class).fixedStep();
        unstepped = unstepped.plus(time.virtualDelta());
        while (unstepped.compareTo(step) >= 0 && !time.isPaused()) {
            unstepped = unstepped.minus(step);
            long stepsBefore = time.steps();
            app.runFixedStep(step);
            if (time.steps() > stepsBefore) {
                stepPhysics(app, step);
            } else if (time.isPaused()) {
                unstepped = unstepped.plus(step);
            }
        }
        app.endFrame();
        input.endFrame();
    }

    /**
     * An app cannot close while its frame is open. Its own failures end the frame, but one of the physics would not.
     */
    private void stepPhysics(App app, Duration step) {
        try {
            physics.step(step.toNanos() / 1e9f);
        } catch (RuntimeException thrown) {
            app.endFrame();
            throw thrown;
        }
    }
}
