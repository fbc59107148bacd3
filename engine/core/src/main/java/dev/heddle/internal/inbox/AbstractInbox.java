package dev.heddle.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.ThreadRecorder;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.types.Keys;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns each kind of send into an item of the queue. A subclass says whose room the item takes. */
abstract class AbstractInbox implements Inbox {
    record Call<T extends @Nullable Object>(Function<World, T> function, CompletableFuture<T> future) {}

    /**
     * Counts and logs refused sends. All of an app's senders share one, so that making many does not multiply the
     * warnings.
     */
    static final class Refusals {
        private final Warning closed = new Warning();
        private final Warning full = new Warning();
        private final LongAdder count = new LongAdder();

        void note(SendResult result, Supplier<String> reason) {
            count.increment();
            if (result == SendResult.FULL || result == SendResult.CLOSED) {
                (result == SendResult.FULL ? full : closed).log(reason);
            }
        }

        long count() {
            return count.sum();
        }
    }

    final NamedEvents namedEvents;
    final Refusals refusals;

    AbstractInbox(NamedEvents namedEvents, Refusals refusals) {
        this.namedEvents = namedEvents;
        this.refusals = refusals;
    }

    abstract SendResult offer(Object item);

    abstract boolean isClosed();

    /** Explains {@code FULL} or {@code CLOSED}. */
    abstract String whyRefused(SendResult result);

    @Override
    public final SendResult send(Object event) {
        Keys.requireEvent(event);
        return enqueue(event);
    }

    @Override
    public final SendResult sendNamed(String name, @Nullable Object payload) {
        requireNonNull(name, "The name is null.");
        return noteIfRefused(isClosed() ? SendResult.CLOSED : namedEvents.decode(name, payload, this::offer));
    }

    @Override
    public final SendResult submit(Consumer<Commands> recording) {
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
        return enqueue(buffer);
    }

    @Override
    public final <T extends @Nullable Object> CompletableFuture<T> call(Function<World, T> function) {
        Completions.prepare();
        Call<T> call = new Call<>(requireNonNull(function, "The function is null."), new CompletableFuture<>());
        SendResult result = enqueue(call);
        if (result != SendResult.ACCEPTED) {
            call.future.completeExceptionally(new RejectedExecutionException(whyRefused(result)));
        }
        return call.future;
    }

    private SendResult enqueue(Object item) {
        return noteIfRefused(offer(item));
    }

    private SendResult noteIfRefused(SendResult result) {
        if (result != SendResult.ACCEPTED) {
            refusals.note(result, () -> whyRefused(result));
        }
        return result;
    }
}
