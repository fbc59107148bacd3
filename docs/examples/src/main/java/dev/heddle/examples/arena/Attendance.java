package dev.heddle.examples.arena;

import dev.heddle.Added;
import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Keeps the most players that there have ever been in a text file, for a status page. The disk is slow, so a background
 * task writes it.
 */
final class Attendance {
    /** The resource, and the request to write it. Writing it twice, as after a restore, does no harm. */
    record Peak(int players) {}

    private Attendance() {}

    static void addTo(App.Builder app, Executor writer, Path file) {
        // One at a time, so that an older figure never replaces a newer.
        app.addResource(new Peak(0))
                .addTask(Peak.class, writer, 1, peak -> {
                    Files.writeString(file, peak.players() + "\n");
                    return null;
                })
                .onAdded(Token.class, "attendance", Attendance::count);
    }

    private static Consumer<Added<Token>> count(SystemSetup system) {
        Query players = system.query().with(Token.class);
        WriteResource<Peak> peak = system.writeResource(Peak.class);
        Commands commands = system.commands();
        return joined -> {
            if (players.count() > peak.get().players()) {
                peak.set(new Peak(players.count()));
                commands.startTask(null, peak.get());
            }
        };
    }
}
