package dev.heddle.internal.inbox;

import dev.heddle.EventDecoder;
import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.Sender;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.text.Warning;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An app's plain {@link Inbox}, and the source of its senders. The other methods that it adds are for the driver. */
public final class QueuedInbox extends AbstractInbox {
    private final FairQueue queue;
    private final Completions completions = new Completions();

    /** Apart from the plain inbox's, whose first warning a flooding sender would otherwise hide. */
    private final Refusals senderRefusals = new Refusals();

    /** How many of the waiting sends are from before the latest restore, and what replaces the entities in those. */
    private int fromBeforeRestore;

    private UnaryOperator<Object> replacement = UnaryOperator.identity();

    /** Delivers what has its own queue, and so never finds this one full. It returns how much that was. */
    private ToIntFunction<Recipient> afterSends = recipient -> 0;

    /** A call that has left the queue and has no answer yet. Answering it can run out of memory. */
    private @Nullable Call<?> unanswered;

    public QueuedInbox(int capacity, List<Map.Entry<String, EventDecoder>> decoders, BooleanSupplier appHasFailed) {
        super(new NamedEvents(decoders), new Refusals());
        queue = new FairQueue(capacity, appHasFailed);
    }

    /** Any thread may ask. */
    public Sender newSender(int quota) {
        return new QuotaSender(queue.newQuota(quota));
    }

    @Override
    SendResult offer(Object item) {
        return queue.offer(item);
    }

    @Override
    boolean isClosed() {
        return queue.isClosed();
    }

    /** How many sends have been refused so far. Any thread may ask. */
    public long refusals() {
        return refusals.count() + senderRefusals.count();
    }

    @Override
    String whyRefused(SendResult result) {
        return result == SendResult.FULL
                ? "The inbox refused a send as FULL: " + queue.capacity()
                        + " are waiting for the next frame. Send less,"
                        + " drive the app more often, or raise the builder's inboxCapacity."
                : "The inbox refused a send as CLOSED: its app has closed or failed. Stop the sender.";
    }

    /** Delivers what is in the queue now, and nothing that is sent meanwhile. It returns how many sends that was. */
    public int drain(Recipient recipient) {
        completions.forgetDone();
        int depth = queue.countDue();
        for (int remaining = depth; remaining > 0; remaining--) {
            Object item = fromBeforeRestore > 0 ? withEntitiesReplaced(queue.take()) : queue.take();
            if (item instanceof CommandBuffer buffer) {
                recipient.commands(buffer);
            } else if (item instanceof Call<?> call) {
                answer(call, recipient);
            } else {
                recipient.event(item);
            }
        }
        return depth + afterSends.applyAsInt(recipient);
    }

    /** Makes something the last part of every drain, while the app is built. */
    public void drainAfterSends(ToIntFunction<Recipient> source) {
        afterSends = source;
    }

    private <T extends @Nullable Object> void answer(Call<T> call, Recipient recipient) {
        unanswered = call;
        try {
            completions.succeed(call.future(), recipient.call(call.function()));
            unanswered = null;
        } catch (Throwable thrown) {
            failUnanswered(thrown);
            recipient.callFailed(thrown);
        }
    }

    private void failUnanswered(Throwable cause) {
        if (unanswered != null) {
            completions.fail(unanswered.future(), cause);
            unanswered = null;
        }
    }

    /**
     * Has the next drain replace the entities that the sends which are waiting now name. It is not done at once, since
     * another restore may bring those entities back. The function is given each id, event and value.
     */
    public void replaceEntities(UnaryOperator<Object> newReplacement) {
        fromBeforeRestore = queue.countDue();
        replacement = fromBeforeRestore > 0 ? newReplacement : UnaryOperator.identity();
    }

    private Object withEntitiesReplaced(Object item) {
        UnaryOperator<Object> replacing = replacement;
        if (--fromBeforeRestore == 0) {
            replacement = UnaryOperator.identity();
        }
        if (item instanceof CommandBuffer buffer) {
            buffer.replaceEntities(replacing);
            return buffer;
        }
        return item instanceof Call<?> ? item : replacing.apply(item);
    }

    /** Refuses further sends. After this, one drain delivers all that were ever accepted. */
    public void close() {
        queue.close();
    }

    /** Accepts sends again, once a failed app has been restored. */
    public void reopen() {
        queue.reopen();
    }

    /**
     * Closes the inbox, gives up on what it still holds, and leaves no future pending. If it throws, it can be tried
     * again.
     */
    public void abandon(String reason, @Nullable Throwable cause) {
        close();
        if (unanswered != null) {
            failUnanswered(new IllegalStateException("The call has no answer: " + reason + ".", cause));
        }
        int abandoned = queue.countDue();
        for (int remaining = abandoned; remaining > 0; remaining--) {
            if (queue.take() instanceof Call<?> call) {
                unanswered = call;
                failUnanswered(new IllegalStateException("The call never ran: " + reason + ".", cause));
            }
        }
        if (abandoned > 0) {
            Warning.once(abandoned + " accepted sends were not delivered: " + reason + ".");
        }
        completions.awaitAll();
    }

    /** The one implementation of {@link Sender}. */
    private final class QuotaSender extends AbstractInbox implements Sender {
        private final Quota quota;

        QuotaSender(Quota quota) {
            super(QueuedInbox.this.namedEvents, senderRefusals);
            this.quota = quota;
        }

        @Override
        SendResult offer(Object item) {
            return queue.offer(quota, item);
        }

        @Override
        boolean isClosed() {
            return quota.isClosed() || queue.isClosed();
        }

        @Override
        String whyRefused(SendResult result) {
            if (result == SendResult.FULL) {
                return "A sender refused a send as FULL: its quota of " + quota.places
                        + " is waiting for the next frame." + " Slow its source down, or give it a larger quota.";
            }
            return "A sender refused a send as CLOSED: "
                    + (quota.isClosed() ? "it has been closed" : "its app has closed or failed") + ". Stop its source.";
        }

        @Override
        public void close() {
            quota.close();
        }
    }
}
