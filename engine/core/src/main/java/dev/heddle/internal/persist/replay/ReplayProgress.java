package dev.heddle.internal.persist.replay;

import dev.heddle.internal.text.Words;
import java.util.OptionalLong;

/**
 * How far a replay has come, and how far it has agreed with its log.
 *
 * <p>Finding no difference is not yet agreement. A frame counts as compared once a checksum at or after it agrees, or
 * once the app fails where the recorded one did. A restore before that leaves it uncompared for good.
 */
public final class ReplayProgress {
    public long lastAgreed;
    public OptionalLong firstDifferent = OptionalLong.empty();
    long frame;
    long callsSinceAgreed;
    boolean failedAsRecorded;
    boolean closedEarly;

    /** Logs of format version 1 have always agreed whatever came after their last checksum, and must go on doing so. */
    private final boolean excusesUncomparedFrames;

    private boolean comparedAny;
    private long checks;
    private long framesSinceCompared;
    private long framesLostToRestores;

    ReplayProgress(int formatVersion) {
        excusesUncomparedFrames = formatVersion == 1;
    }

    void goOnFrom(long restoredFrame) {
        frame = restoredFrame;
        lastAgreed = frame;
        framesLostToRestores += framesSinceCompared;
        framesSinceCompared = 0;
    }

    void beginFrame(long number) {
        frame = number;
        framesSinceCompared++;
    }

    void check(boolean agrees) {
        checks++;
        if (agrees) {
            lastAgreed = frame;
            callsSinceAgreed = 0;
            compared();
        } else {
            differ();
        }
    }

    /** The app has failed, and the recorded one did so too, or did not. */
    void fail(boolean asRecorded) {
        if (asRecorded) {
            compared();
        } else {
            differ();
        }
        failedAsRecorded = holds();
    }

    private void compared() {
        comparedAny = true;
        framesSinceCompared = 0;
    }

    void differ() {
        if (holds()) {
            firstDifferent = OptionalLong.of(frame);
        }
    }

    /** Whether no difference has been found. */
    boolean holds() {
        return firstDifferent.isEmpty();
    }

    public boolean agrees() {
        return holds() && comparedAny && !closedEarly && (excusesUncomparedFrames || uncomparedFrames() == 0);
    }

    private long uncomparedFrames() {
        return framesSinceCompared + framesLostToRestores;
    }

    @Override
    public String toString() {
        return (holds() ? agreement() + omission() : difference())
                + (failedAsRecorded ? " It failed where the recorded app did." : "")
                + (closedEarly ? " The app was closed before the end of the log." : "");
    }

    private String agreement() {
        return "The replay has reached frame " + frame
                + (checks > 0
                        ? ", and agreed with " + Words.count((double) checks, "checksum") + " up to frame " + lastAgreed
                                + "."
                        : comparedAny ? "." : ", and has compared nothing, for lack of a checksum.");
    }

    private String omission() {
        return uncomparedFrames() == 0
                ? ""
                : " No checksum covers " + Words.count((double) uncomparedFrames(), "frame")
                        + ". To have one for each, record with a period of 1, or close the recording on the driving thread.";
    }

    private String difference() {
        return "The replay differs from the log in frame " + frame + ". It last agreed in frame " + lastAgreed + "."
                + (callsSinceAgreed > 0
                        ? " Since then " + Words.count((double) callsSinceAgreed, "call")
                                + " ran, and a log cannot hold what a call changes in a mutable object."
                        : "");
    }
}
