package dev.heddle.cluster;

import dev.heddle.cluster.Message.Entry;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.persistence.AbstractPersistentActor;
import org.apache.pekko.persistence.DeleteMessagesFailure;
import org.apache.pekko.persistence.DeleteMessagesSuccess;
import org.apache.pekko.persistence.Recovery;
import org.apache.pekko.persistence.RecoveryCompleted;
import org.apache.pekko.persistence.SnapshotSelectionCriteria;

/**
 * Reads and writes one world's journal, for its parent. It stops at the first failure, since a write that timed out may
 * yet commit. The parent has one entry on its way at a time: a second could land on top of another owner's first.
 */
final class JournalActor extends AbstractPersistentActor {
    /** The entries from the last checkpoint on. */
    record Loaded(List<Entry> entries) {}

    record Committed() {}

    record Failed(Throwable cause) {}

    /** The reply to {@link Flush}, once no deletion is under way. */
    record Flushed() {}

    record Flush() {}

    private final String world;
    private final List<Entry> entries = new ArrayList<>();
    private long checkpointNumber;
    private int deletions;
    private boolean isFlushing;

    JournalActor(String world) {
        this.world = world;
    }

    @Override
    public String persistenceId() {
        return world;
    }

    @Override
    public Recovery recovery() {
        return Recovery.create(SnapshotSelectionCriteria.none());
    }

    @Override
    public Receive createReceiveRecover() {
        return receiveBuilder()
                .match(Entry.class, this::load)
                .match(RecoveryCompleted.class, done -> handOver())
                .build();
    }

    private void load(Entry entry) {
        if (entry.startsLog()) {
            entries.clear();
            checkpointNumber = lastSequenceNr();
        }
        entries.add(entry);
    }

    private void handOver() {
        // An earlier owner may have deleted entries while they were being read.
        boolean isWhole = entries.isEmpty()
                ? lastSequenceNr() == 0
                : checkpointNumber > 0 && checkpointNumber + entries.size() - 1 == lastSequenceNr();
        tell(
                isWhole
                        ? new Loaded(List.copyOf(entries))
                        : new Failed(new IllegalStateException("Entries of the journal are missing.")));
        entries.clear();
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Entry.class, entry -> persist(entry, this::committed))
                .match(Flush.class, flush -> {
                    isFlushing = true;
                    tellIfFlushed();
                })
                // What a failed deletion has left goes with the next checkpoint.
                .match(DeleteMessagesSuccess.class, done -> deletionEnded())
                .match(DeleteMessagesFailure.class, failed -> deletionEnded())
                .build();
    }

    private void committed(Entry entry) {
        if (entry.startsLog() && lastSequenceNr() > 1) {
            deletions++;
            deleteMessages(lastSequenceNr() - 1);
        }
        tell(new Committed());
    }

    private void deletionEnded() {
        deletions--;
        tellIfFlushed();
    }

    private void tellIfFlushed() {
        if (isFlushing && deletions == 0) {
            tell(new Flushed());
        }
    }

    private void tell(Object news) {
        getContext().getParent().tell(news, getSelf());
    }

    @Override
    public void onRecoveryFailure(Throwable cause, scala.Option<Object> entry) {
        tell(new Failed(cause));
    }

    @Override
    public void onPersistFailure(Throwable cause, Object entry, long number) {
        tell(new Failed(cause));
    }

    @Override
    public void onPersistRejected(Throwable cause, Object entry, long number) {
        tell(new Failed(cause));
    }
}
