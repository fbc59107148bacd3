package dev.heddle.concurrency;

import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.LincheckSettings;

/** Runs a model check of code that calls {@code StackRoom}, whose recursion Lincheck would take for a livelock. */
public final class Interleavings {
    private static final int DEEPEST_RECURSION = 64;

    private Interleavings() {}

    public static void explore(int count, Runnable test) {
        LincheckSettings usual = new LincheckSettings();
        LincheckSettings deeper = new LincheckSettings(
                usual.getAnalyzeStdLib(),
                usual.getLoopIterationsBeforeThreadSwitch(),
                usual.getLoopBound(),
                DEEPEST_RECURSION);
        // The documented entry point, runConcurrentTest, takes no settings.
        Lincheck.runConcurrentTestInternal$lincheck(count, deeper, test);
    }
}
