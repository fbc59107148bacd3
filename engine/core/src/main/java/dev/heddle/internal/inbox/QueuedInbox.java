package dev.heddle.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.EventDecoder;
import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.internal.column.Keys;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.text.Warning;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Inbox}. The methods that it adds are for the driver. */
public final class QueuedInbox implements Inbox {
    private record Call<T extends @Nullable Object>(Function<World, T> function, CompletableFuture<T> future) {}

    private static final int TAKEN_AHEAD = 256;

    private final ClosableQueue queue;
    private final NamedEvents namedEvents;
    private final Completions completions = new Completions();
    /** What a drain has taken ahead of delivery, so that it does not fight a waiting sender for each slot. */
    private final ArrayDeque<Object> taken = new ArrayDeque<>();

    private final Warning closed = new Warning();
    private final Warning full = new Warning();
    private final LongAdder refusals = new LongAdder();

    public QueuedInbox(int capacity, List<Map.Entry<String, EventDecoder>> decoders) {
        namedEvents = new NamedEvents(decoders);
        queue = new ClosableQueue(capacity);
    }

    @Override
    public SendResult send(Object event) {
        Keys.requireEvent(event);
        return offer(event);
    }

    @Override
    public SendResult sendNamed(String name, @Nullable Object payload) {
        requireNonNull(name, "The name is null.");
        return noteIfRefused(queue.isClosed() ? SendResult.CLOSED : namedEvents.decode(name, payload, queue::offer));
    }

    @Override
    public SendResult submit(Consumer<Commands> recording) {
        requireNonNull(recording, "The recording function is null.");
        CommandBuffer buffer = new CommandBuffer();
        ThreadRecorder recorder = new ThreadRecorder(() -> new IllegalStateException("The commands of Inbox.submit work"
                + " only inside its function, on the sender's thread. Call submit again for more."));
        recorder.lendToThisThread(buffer);
        try {
            recording.accept(recorder);
        } finally {
            recorder.takeBack();
        }
        return offer(buffer);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> call(Function<World, T> function) {
        Call<T> call = new Call<>(requireNonNull(function, "The function is null."), new CompletableFuture<>());
        SendResult result = offer(call);
        if (result != SendResult.ACCEPTED) {
            call.future.completeExceptionally(new RejectedExecutionException(whyRefused(result)));
        }
        return call.future;
    }

    private SendResult offer(Object item) {
        return noteIfRefused(queue.offer(item));
    }

    private SendResult noteIfRefused(SendResult result) {
        if (result != SendResult.ACCEPTED) {
            refusals.increment();
            if (result == SendResult.FULL || result == SendResult.CLOSED) {
                (result == SendResult.FULL ? full : closed).log(() -> whyRefused(result));
            }
        }
        return result;
    }

    /** How many sends have been refused so far. Any thread may ask. */
    public long refusals() {
        return refusals.sum();
    }

    private String whyRefused(SendResult result) {
        return result == SendResult.FULL
                ? "The inbox refused a send as FULL: " + queue.capacity()
                        + " are waiting for the next frame. Send less,"
                        + " drive the app more often, or raise the builder's inboxCapacity."
                : "The inbox refused a send as CLOSED: its app has closed or failed. Stop the sender.";
    }

    /** Delivers what is in the queue now, and nothing that is sent meanwhile. It returns how many sends that was. */
    public int drain(Recipient recipient) {
        completions.forgetDone();
        int depth = waiting();
        for (int remaining = depth; remaining > 0; remaining--) {
            Object item = take(remaining);
            if (item instanceof CommandBuffer buffer) {
                recipient.commands(buffer);
            } else if (item instanceof Call<?> call) {
                answer(call, recipient);
            } else {
                recipient.event(item);
            }
        }
        return depth;
    }

    private int waiting() {
        return taken.size() + queue.waiting();
    }

    private Object take(int remaining) {
        if (!taken.isEmpty()) {
            return taken.remove();
        }
        Object first = queue.take();
        queue.takeReady(taken, Math.min(remaining - 1, TAKEN_AHEAD));
        return first;
    }

    private <T extends @Nullable Object> void answer(Call<T> call, Recipient recipient) {
        try {
            completions.succeed(call.future, recipient.call(call.function));
        } catch (Throwable thrown) {
            completions.fail(call.future, thrown);
            recipient.callFailed(thrown);
        }
    }

    /** Refuses further sends. After this, one drain delivers all that were ever accepted. */
    public void close() {
        queue.close();
    }

    /** Accepts sends again, once a failed app has been restored. */
    public void reopen() {
        queue.reopen();
    }

    /** Closes the inbox, gives up on what it still holds, and leaves no future pending. */
    public void abandon(String reason, @Nullable Throwable cause) {
        close();
        int abandoned = waiting();
        for (int remaining = abandoned; remaining > 0; remaining--) {
            if (take(remaining) instanceof Call<?> call) {
                completions.fail(call.future, new IllegalStateException("The call never ran: " + reason + ".", cause));
            }
        }
        if (abandoned > 0) {
            new Warning().log(() -> abandoned + " accepted sends were not delivered: " + reason + ".");
        }
        completions.awaitAll();
    }
}
