package dev.heddle.experiment;

import java.io.IOException;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A way to share a sweep's runs among processes that all run the same program. The cluster module has one. The sweep
 * calls it on its own thread.
 */
public interface RunSharing {
    /**
     * Takes part until each run has been tried by some process. The sweep then does the runs that it still lacks
     * itself.
     *
     * @param sweep a name that is the same in all processes that run this sweep
     * @param runs how many it has, numbered from 0
     * @param threads how many this process may do at once
     * @param run does one, on any thread. It gives null if the run failed, or the thread was interrupted.
     * @param finished takes what a run gave, in this process or another
     */
    void share(String sweep, int runs, int threads, IntFunction<@Nullable String> run, ObjIntConsumer<String> finished)
            throws IOException, InterruptedException;
}
