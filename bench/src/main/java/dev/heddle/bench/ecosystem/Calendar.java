package dev.heddle.bench.ecosystem;

import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import dev.heddle.state.States;
import dev.heddle.time.Time;

/** The systems by which one {@link Season} follows another. */
final class Calendar {
    private Calendar() {}

    /** In a season's last step, asks for the next season. */
    static Runnable turn(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Commands commands = system.commands();
        return () -> {
            long nextFrame = time.get().steps();
            Season next = Season.inFrame(nextFrame);
            if (next != Season.inFrame(nextFrame - 1)) {
                States.request(commands, next);
            }
        };
    }

    /** Brings in the climate of the season that is being entered. */
    static Runnable begin(SystemSetup system, Climate next) {
        WriteResource<Climate> climate = system.writeResource(Climate.class);
        return () -> climate.set(next);
    }
}
