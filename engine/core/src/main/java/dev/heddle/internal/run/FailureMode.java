package dev.heddle.internal.run;

/** What an exception in the body of a loop leads to. An {@code Error} always ends the loop. */
public enum FailureMode {
    /** The app will stop, so a parallel loop ends as soon as it can. */
    STOP_APP,

    /**
     * The run fails and the app goes on. A parallel loop first visits all its other rows, because which of them other
     * threads have reached so far depends on timing.
     */
    FAIL_RUN,

    /** The row or message is skipped, with its commands, and the run goes on. */
    SKIP_ITEM
}
