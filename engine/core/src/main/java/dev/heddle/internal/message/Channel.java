package dev.heddle.internal.message;

import java.util.ArrayList;

/**
 * The kept messages of one type, numbered in the order of writing.
 *
 * <p>A writer conflicts with every other user of its channel, so nothing here is synchronised.
 */
public final class Channel<T> {
    /** Reaches the protected way to drop a range, since a sublist is an allocation. */
    private static final class Kept<T> extends ArrayList<T> {
        private static final long serialVersionUID = 1L;

        void dropFirst(int count) {
            removeRange(0, count);
        }
    }

    private final Kept<T> kept = new Kept<>();

    /** The number of the first in the list, and of the first that is still kept. The list is compacted lazily. */
    private long listStart;

    private long oldest;
    private long firstOfThisFrame;
    private long firstOfThisStep;
    private long firstAfterLatestStep;
    private boolean waitsForSteps;

    Channel() {}

    public void add(T message) {
        kept.add(message);
    }

    /** Keeps messages until a step has seen them, because a stage of the step reads them. */
    public void waitForSteps() {
        waitsForSteps = true;
    }

    long oldest() {
        return oldest;
    }

    long end() {
        return listStart + kept.size();
    }

    T get(long number) {
        return kept.get((int) (number - listStart));
    }

    void beginFrame() {
        firstOfThisFrame = end();
    }

    void beginStep() {
        firstOfThisStep = end();
    }

    /** Follows a step in which all stages ran, so that every reader has had what was there at its start. */
    void endStep() {
        firstAfterLatestStep = firstOfThisStep;
    }

    void endFrame(int backlogCap) {
        long keepFrom = waitsForSteps
                ? Math.min(firstOfThisFrame, Math.max(firstAfterLatestStep, firstOfThisFrame - backlogCap))
                : firstOfThisFrame;
        oldest = Math.max(oldest, keepFrom);
        int expired = (int) (oldest - listStart);
        if (expired > 0 && expired >= kept.size() / 4) {
            dropExpired();
        }
    }

    void trim() {
        dropExpired();
        kept.trimToSize();
    }

    private void dropExpired() {
        kept.dropFirst((int) (oldest - listStart));
        listStart = oldest;
    }
}
