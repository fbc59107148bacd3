package dev.heddle.examples;

import dev.heddle.app.App;
import dev.heddle.profile.Plan;
import dev.heddle.profile.Profile;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Where an app's time goes, and why its systems are ordered as they are. */
final class Profiling {
    private Profiling() {}

    static void measure(App app, Path folder, PrintStream out) throws IOException {
        Duration delta = Duration.ofMillis(16);
        app.profiler().start();
        for (int frame = 0; frame < 300; frame++) {
            app.advance(delta); // Warms up the app, and the profiler too.
        }
        app.profiler().reset();
        for (int frame = 0; frame < 600; frame++) {
            app.advance(delta);
        }
        Profile profile = app.profiler().profile();
        out.print(profile.toText());
        profile.writeReport(folder.resolve("report.html"));
        profile.writeTrace(folder.resolve("trace.json"));
    }

    static void explainOrder(App app, Path folder, PrintStream out) throws IOException {
        Plan plan = app.plan();
        out.print(plan.toText());
        Files.writeString(folder.resolve("plan.dot"), plan.toDot()); // dot -Tsvg -O plan.dot
    }
}
