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
            long stepOfYear = time.get().steps() % (Rules.STEPS_PER_SUMMER + Rules.STEPS_PER_WINTER);
            if (stepOfYear == Rules.STEPS_PER_SUMMER) {
                States.request(commands, Season.WINTER);
            } else if (stepOfYear == 0) {
                States.request(commands, Season.SUMMER);
            }
        };
    }

    /** Brings in the climate of the season that is being entered. */
    static Runnable begin(SystemSetup system, Climate next) {
        WriteResource<Climate> climate = system.writeResource(Climate.class);
        return () -> climate.set(next);
    }
}
