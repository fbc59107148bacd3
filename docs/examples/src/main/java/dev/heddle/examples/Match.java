package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import dev.heddle.time.Time;
import dev.heddle.time.Timer;
import java.time.Duration;

/** States, timers, hierarchy and the server loop. */
final class Match {
    enum Phase {
        WARM_UP,
        PLAYING
    }

    record Countdown(Timer timer) {}

    record Ship() {}

    record Turret() {}

    private Match() {}

    static void addTo(App.Builder app) {
        addStates(app);
        app.addPlugin(Hierarchy.plugin());
        app.addSystem(Stage.STARTUP, "launch", Match::launch);
    }

    static void addStates(App.Builder app) {
        app.addPlugin(States.startingIn(Phase.WARM_UP));
        app.addSystem(States.onEnter(Phase.WARM_UP), "start countdown", system -> {
            Commands commands = system.commands();
            Duration length = Duration.ofSeconds(3);
            return () -> commands.spawn(new Countdown(Timer.once(length)), new DespawnOnExit(Phase.WARM_UP));
        });
        app.addSystem(Stage.UPDATE, "count down", system -> countDown(system.runIf(States.in(Phase.WARM_UP))));
    }

    static Runnable countDown(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query countdowns = system.query();
        Write<Countdown> countdown = countdowns.write(Countdown.class);
        return () -> countdowns.forEach(row -> {
            if (countdown.get(row).timer().tick(time.get().delta()).justFinished()) {
                States.request(row.commands(), Phase.PLAYING);
            }
        });
    }

    static Runnable launch(SystemSetup system) {
        Spawner spawner = system.spawner();
        return () -> {
            Entity ship = spawner.spawn(new Ship());
            spawner.spawn(new Turret(), new Parent(ship));
        };
    }

    static void serve(App.Builder builder) {
        Duration tick = Duration.ofMillis(20);
        try (App app = builder.fixedStep(tick).build()) {
            ServerLoop.of(app, tick).run();
        }
    }
}
