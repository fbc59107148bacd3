package dev.heddle.examples.jme;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.system.AppSettings;
import com.jme3.system.JmeContext;
import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.time.Time;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs {@link BallDrop} for two seconds in jMonkeyEngine's own loop, with no window. */
public final class BallDropGame extends SimpleApplication {
    private static final int STEPS = 120;

    private final Consumer<String> narrator;
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private @Nullable App app;

    private BallDropGame(Consumer<String> narrator) {
        super(new AppState[0]); // The default states need a camera and fonts.
        this.narrator = narrator;
    }

    public static void main(String[] args) {
        Logger.getLogger("").setLevel(Level.SEVERE); // It would warn of each model loader that is not there.

        play(System.out::println).join();
    }

    static CompletableFuture<@Nullable Void> play(Consumer<String> narrator) {
        BulletLibrary.load();
        AppSettings settings = new AppSettings(true);
        settings.setAudioRenderer(null);
        BallDropGame game = new BallDropGame(narrator);
        game.setSettings(settings);
        game.start(JmeContext.Type.Headless);
        return game.ended;
    }

    @Override
    public void simpleInitApp() {
        BallDrop level = BallDrop.loadInto(rootNode);
        app = level.builder(narrator)
                .addOnce(Stage.FIXED_LAST, "end the game", BallDropGame::closeInTime)
                .build();
        stateManager.attach(new HeddleState(level.host, app));
    }

    private static BooleanSupplier closeInTime(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Commands commands = system.commands();
        return () -> {
            boolean due = time.get().steps() >= STEPS;
            if (due) {
                commands.closeApp();
            }
            return due;
        };
    }

    @Override
    public void destroy() {
        if (app != null) {
            app.close();
        }
        super.destroy();
        ended.complete(null);
    }

    /** An exception ends the headless loop without {@link #destroy}. */
    @Override
    public void handleError(String message, Throwable thrown) {
        ended.completeExceptionally(thrown);
        if (app != null) {
            app.close();
        }
        super.handleError(message, thrown);
    }
}
