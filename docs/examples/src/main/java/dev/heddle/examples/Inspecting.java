package dev.heddle.examples;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspector.Inspector;
import java.io.IOException;

/** Starts inspectors. */
final class Inspecting {
    private Inspecting() {}

    static Inspector look(App app) throws IOException {
        Inspector inspector = Inspector.start(app);
        System.out.println("Open " + inspector.address());
        return inspector;
    }

    static Inspector debug(App app, Plugin game) throws IOException {
        return Inspector.builder(app).allowEditing().timeTravel(game).start();
    }
}
