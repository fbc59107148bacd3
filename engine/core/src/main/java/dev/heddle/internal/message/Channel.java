package dev.heddle.internal.message;

import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.List;

/**
 * The kept messages of one type, numbered in the order of writing.
 *
 * <p>A writer conflicts with every other user of its channel, so nothing here is synchronised.
 */
public final class Channel<T> {
    public final MessageList kept;

    /** The number of the first in the list, and of the first that is still kept. The list is compacted lazily. */
    private long listStart;

    private long oldest;
    private long firstOfThisFrame;
    private long firstOfThisStep;
    private long firstAfterLatestStep;
    private boolean waitsForSteps;
    private final List<ChannelReader<T>> waitsFor = new ArrayList<>(0);
    private final Warning dropped = new Warning();

    public final Class<?> type;
    public final boolean holdsRemovals;

    Channel(Class<?> type, boolean holdsRemovals) {
        this.type = type;
        this.holdsRemovals = holdsRemovals;
        kept = new MessageList(isSplit() ? type : Object.class);
    }

    /** Whether its messages are kept in columns, so that a reader gets an equal record and not the same one. */
    public boolean isSplit() {
        return !holdsRemovals && MessageList.splits(type);
    }

    public void add(T message) {
        kept.add(message);
    }

    /** Keeps messages until a step has seen them, because a stage of the step reads them. */
    public void waitForSteps() {
        waitsForSteps = true;
    }

    /** Keeps removals for a reader while its system is skipped, as additions and changes are. */
    void waitFor(ChannelReader<T> reader) {
        waitsFor.add(reader);
    }

    public long oldest() {
        return oldest;
    }

    public long end() {
        return listStart + kept.size;
    }

    @SuppressWarnings("unchecked") // Only that type is added.
    public T get(long number) {
        return (T) kept.store.get(indexOf(number));
    }

    /** A message's place in the list. */
    public int indexOf(long number) {
        return (int) (number - listStart);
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

    void endFrame(int backlogCap, long frameTick) {
        long leastKept = firstOfThisFrame - backlogCap;
        long usual = waitsForSteps ? Math.min(firstOfThisFrame, firstAfterLatestStep) : firstOfThisFrame;
        long wanted = usual;
        String who = "a step";
        for (int index = 0; index < waitsFor.size(); index++) {
            ChannelReader<T> reader = waitsFor.get(index);
            if (reader.hasHadItsTurn(frameTick)) {
                reader.skipTo(Math.max(usual, leastKept));
            } else if (reader.place() < wanted) {
                wanted = reader.place();
                who = reader.subject();
            }
        }
        if (leastKept > Math.max(oldest, wanted)) {
            warnOfDrop(who, backlogCap);
        }
        oldest = Math.max(oldest, Math.max(wanted, leastKept));
        int expired = (int) (oldest - listStart);
        if (expired > 0 && expired >= kept.size / 4) {
            dropExpired();
        }
    }

    private void warnOfDrop(String who, int backlogCap) {
        dropped.log(() -> "Some of " + this + " were dropped, as over " + Words.number(backlogCap)
                + " were waiting for " + who + ". Read them more often, or raise the builder's messageBacklog.");
    }

    void warnOfMissed(String subject, long count) {
        dropped.log(() -> subject + " missed " + Words.number(count) + " of " + this
                + ". Read them each time that it runs, or raise the builder's messageBacklog.");
    }

    void trim() {
        dropExpired();
        kept.trim();
    }

    private void dropExpired() {
        kept.dropFirst((int) (oldest - listStart));
        listStart = oldest;
    }

    /** The number of the first message that no step has seen. */
    public long firstAfterLatestStep() {
        return firstAfterLatestStep;
    }

    /** Replaces its messages, which the caller has checked against its type. */
    public void restore(List<?> messages, long firstNumber, long savedFirstAfterLatestStep) {
        kept.dropFirst(kept.size);
        messages.forEach(kept::add);
        oldest = firstNumber;
        listStart = firstNumber;
        firstAfterLatestStep = savedFirstAfterLatestStep;
    }

    @Override
    public String toString() {
        return (holdsRemovals ? "the removals of " : "the messages ") + Keys.nameOf(type);
    }
}
