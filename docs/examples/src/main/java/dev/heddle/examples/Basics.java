package dev.heddle.examples;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import java.util.function.Consumer;

/** Surviving a failure, and listing a world. */
final class Basics {
    private Basics() {}

    static App keepGoing(App.Builder builder, Consumer<SystemFailure> log) {
        return builder.onFailure(log).isolateFailures().build();
    }

    static void dump(World world, Consumer<String> out) {
        for (Entity entity : Inspect.entities(world)) {
            out.accept(entity + " " + Inspect.componentsOf(world, entity));
        }
    }
}
