package dev.heddle.internal.system;

import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.LastRun;
import java.util.ArrayList;
import java.util.List;

/** All that one system or observer carries from run to run, and so all that a snapshot holds of it. */
public final class SystemState {
    public final RunContext context;

    /** Its body's, and then those of its conditions. */
    public final List<LastRun> lastRuns = new ArrayList<>(1);

    public final List<ChannelReader<?>> readers = new ArrayList<>(0);
    public final List<LocalState<?>> locals = new ArrayList<>(0);

    /** Whether it is a run-once system that has finished. */
    public boolean done;

    SystemState(RunContext context) {
        this.context = context;
    }
}
