package dev.heddle.internal.message;

import dev.heddle.AppExit;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.internal.snapshot.frozen.Freezer;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.frozen.Unfit;
import dev.heddle.internal.snapshot.image.ChannelImage;
import dev.heddle.internal.snapshot.image.ChannelKey;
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
    private final List<ChannelReader<T>> waitsFor = new ArrayList<>(0);
    private final Warning dropped = new Warning();

    final Class<?> type;
    final boolean holdsRemovals;

    Channel(Class<?> type, boolean holdsRemovals) {
        this.type = type;
        this.holdsRemovals = holdsRemovals;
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
        if (expired > 0 && expired >= kept.size() / 4) {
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
        kept.trimToSize();
    }

    private void dropExpired() {
        kept.dropFirst((int) (oldest - listStart));
        listStart = oldest;
    }

    ChannelKey key() {
        return new ChannelKey(type.getTypeName(), holdsRemovals);
    }

    /** Whether a saved key stands for this channel, perhaps by a former name. */
    boolean isNamedBy(ChannelKey key, Thawer thawer) {
        return key.removals() == holdsRemovals && thawer.find(key.type()) == type;
    }

    /** Messages that are left out count as expired. That the app was closing is never saved. */
    ChannelImage save(Freezer freezer) {
        List<Object> frozen = new ArrayList<>();
        String place = toString();
        try {
            for (long number = oldest;
                    number < end() && type != AppExit.class && !freezer.rules().isTransient(type);
                    number++) {
                Object message = freezer.freeze(get(number), place);
                if (message == null) {
                    throw new Unfit("one is transient and others may not be. Declare the whole message type transient");
                }
                frozen.add(message);
            }
        } catch (Unfit unfit) {
            throw unfit.in(toString());
        }
        return new ChannelImage(key(), end() - frozen.size(), firstAfterLatestStep, List.copyOf(frozen));
    }

    /** Returns what puts saved messages in place of its own. */
    @SuppressWarnings("unchecked") // Each is checked against the type.
    Runnable prepare(ChannelImage saved, Thawer thawer) {
        List<T> messages = new ArrayList<>();
        if (!thawer.rules().isTransient(type)) {
            saved.messages().forEach(message -> messages.add((T) thaw(message, thawer)));
        }
        return () -> {
            kept.clear();
            kept.addAll(messages);
            oldest = saved.oldest() + saved.messages().size() - messages.size();
            listStart = oldest;
            firstAfterLatestStep = saved.firstAfterLatestStep();
        };
    }

    private Object thaw(Object frozen, Thawer thawer) {
        try {
            Object message = thawer.thawPresent(frozen, holdsRemovals ? Removed.class : type);
            if (holdsRemovals) {
                thawer.thawPresent(((Removed<?>) message).entity(), Entity.class);
                thawer.thawPresent(((Removed<?>) message).value(), type);
            }
            return message;
        } catch (Unfit unfit) {
            throw unfit.in(toString());
        }
    }

    @Override
    public String toString() {
        return (holdsRemovals ? "the removals of " : "the messages ") + Keys.nameOf(type);
    }
}
