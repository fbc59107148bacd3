package dev.heddle.internal.system;

import dev.heddle.Stage;
import java.util.List;

/** Where an app's stages are. */
public interface StagePlaces {
    /** The stages of a frame, in their order. */
    List<Stage> inFrame();

    boolean runsInSteps(Stage stage);

    boolean runsAtStartup(Stage stage);

    boolean isOnDemand(Stage stage);
}
