package dev.heddle.internal.replay;

import dev.heddle.internal.text.Words;
import java.util.OptionalLong;

/** How far a replay has come, and how far it has agreed with its log. */
final class Verdict {
    long frame;
    long lastAgreed;
    long callsSinceAgreed;
    boolean failedAsRecorded;
    OptionalLong firstDifferent = OptionalLong.empty();
    private long checks;

    void goOnFrom(long restoredFrame) {
        frame = restoredFrame;
        lastAgreed = frame;
    }

    void check(boolean agrees) {
        checks++;
        if (agrees) {
            lastAgreed = frame;
            callsSinceAgreed = 0;
        } else {
            differ();
        }
    }

    void differ() {
        if (holds()) {
            firstDifferent = OptionalLong.of(frame);
        }
    }

    boolean holds() {
        return firstDifferent.isEmpty();
    }

    @Override
    public String toString() {
        return (holds() ? agreement() : difference())
                + (failedAsRecorded ? " It failed where the recorded app did." : "");
    }

    private String agreement() {
        return "The replay has reached frame " + frame + ", and agreed with " + Words.count((double) checks, "checksum")
                + " up to frame " + lastAgreed + ".";
    }

    private String difference() {
        return "The replay differs from the log in frame " + frame + ". It last agreed in frame " + lastAgreed + "."
                + (callsSinceAgreed > 0
                        ? " Since then " + Words.count((double) callsSinceAgreed, "call")
                                + " ran, and a log cannot hold what a call changes in a mutable object."
                        : "");
    }
}
