package dev.heddle.examples.jme;

import com.jme3.app.Application;
import com.jme3.app.state.BaseAppState;
import dev.heddle.app.App;
import java.time.Duration;

/**
 * Runs an app in jMonkeyEngine's loop, and stops the application once the app has closed. Pause with
 * {@link App#setPaused}, since a disabled state runs no frames at all.
 */
public final class HeddleState extends BaseAppState {
    private final JmeHost host;
    private final App app;

    public HeddleState(JmeHost host, App app) {
        this.host = host;
        this.app = app;
    }

    @Override
    public void update(float scaledSeconds) {
        if (app.isClosed()) {
            getApplication().stop();
        } else {
            host.runFrame(
                    app, Duration.ofNanos((long) (getApplication().getTimer().getTimePerFrame() * 1e9)));
        }
    }

    @Override
    protected void initialize(Application application) {
        host.input().listenTo(application.getInputManager());
    }

    /** It does not close the app: this runs on a plain detach too, and not on every exit. */
    @Override
    protected void cleanup(Application application) {
        application.getInputManager().removeRawInputListener(host.input());
    }

    @Override
    protected void onEnable() {}

    @Override
    protected void onDisable() {}
}
