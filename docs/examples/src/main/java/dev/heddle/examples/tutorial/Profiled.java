package dev.heddle.examples.tutorial;

import dev.heddle.app.App;
import dev.heddle.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;

public class Profiled {
    public static void main(String[] args) throws IOException {
        try (App app = Comets.create(2)) {
            Comets.run(app, 100); // Lets the JIT compiler catch up.
            app.profiler().start();
            Comets.run(app, 100);
            Profile profile = app.profiler().profile();
            System.out.println(profile.toText());
            profile.writeReport(Path.of("report.html"));
        }
    }
}
