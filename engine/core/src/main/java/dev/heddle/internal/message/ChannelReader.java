package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.MessageReader;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.RunFaults;
import dev.heddle.internal.types.Keys;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** One reader's place in a channel. */
public final class ChannelReader<T> implements MessageReader<T> {
    private final RunContext context;
    public final Channel<T> channel;
    private final String description;
    private final LongPredicate hasHadItsTurn;
    private long next;
    private long missed;

    /** How many of the missed ones a warning has named, or were missed before a restore. */
    private long missedAndKnown;

    /**
     * Creates a reader.
     *
     * @param hasHadItsTurn whether its system has run after a tick, or will never run again
     */
    public ChannelReader(RunContext context, Channel<T> channel, Class<?> type, LongPredicate hasHadItsTurn) {
        this.hasHadItsTurn = hasHadItsTurn;
        this.context = context;
        this.channel = channel;
        description = "its reader for " + Keys.nameOf(type);
        if (channel.holdsRemovals) {
            channel.waitFor(this);
        }
    }

    boolean hasHadItsTurn(long frameTick) {
        return hasHadItsTurn.test(frameTick);
    }

    /** The number of the next message that it will read. */
    public long place() {
        return next;
    }

    /** Like {@link #missed}, between runs. */
    public long missedSoFar() {
        return missed;
    }

    String subject() {
        return context.subject();
    }

    /** Gives up on the messages before a number. */
    void skipTo(long number) {
        if (next < number) {
            missed += number - next;
            next = number;
        }
    }

    @Override
    public void forEach(Consumer<? super T> body) {
        requireNonNull(body, "The loop's body is null.");
        catchUp();
        if (channel.holdsRemovals && missed > missedAndKnown) {
            channel.warnOfMissed(context.subject(), missed - missedAndKnown);
            missedAndKnown = missed;
        }
        RunFaults faults = context.faults();
        CommandBuffer commands = context.bufferOfThisThread();
        faults.beginLoop();
        try {
            for (long end = channel.end(); next < end; ) {
                // Consumed first, so that a message that makes the body throw does not come back.
                T message = channel.get(next++);
                int firstCommand = commands.size();
                try {
                    body.accept(message);
                } catch (Throwable thrown) {
                    if (!faults.itemFailed(thrown, null, message, firstCommand)) {
                        throw thrown;
                    }
                }
            }
        } finally {
            faults.endLoop();
        }
    }

    @Override
    public int backlog() {
        catchUp();
        return (int) (channel.end() - channel.oldest());
    }

    @Override
    public long missed() {
        catchUp();
        return missed;
    }

    private void catchUp() {
        context.requireSequential(description);
        skipTo(channel.oldest());
    }

    public void restore(long savedPlace, long savedMissed) {
        next = Math.min(channel.end(), savedPlace);
        missed = savedMissed;
        missedAndKnown = missed;
    }
}
