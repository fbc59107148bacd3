package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.MessageReader;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.query.RunFaults;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.image.SystemImage;
import dev.heddle.internal.types.Keys;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** One reader's place in a channel. */
public final class ChannelReader<T> implements MessageReader<T> {
    private final Scope scope;
    private final Channel<T> channel;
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
    public ChannelReader(Scope scope, Channel<T> channel, Class<?> type, LongPredicate hasHadItsTurn) {
        this.hasHadItsTurn = hasHadItsTurn;
        this.scope = scope;
        this.channel = channel;
        description = "its reader for " + Keys.nameOf(type);
        if (channel.holdsRemovals) {
            channel.waitFor(this);
        }
    }

    boolean hasHadItsTurn(long frameTick) {
        return hasHadItsTurn.test(frameTick);
    }

    long place() {
        return next;
    }

    String subject() {
        return scope.subject();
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
            channel.warnOfMissed(scope.subject(), missed - missedAndKnown);
            missedAndKnown = missed;
        }
        RunFaults faults = scope.faults();
        CommandBuffer commands = scope.bufferOfThisThread();
        faults.beginLoop();
        try {
            for (long end = channel.end(); next < end; ) {
                // Consumed first, so that a message that makes the body throw does not come back.
                T message = channel.get(next++);
                int firstCommand = commands.size();
                try {
                    body.accept(message);
                } catch (Throwable thrown) {
                    if (!scope.itemFailed(thrown, null, message, firstCommand)) {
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
        scope.requireSequential(description);
        skipTo(channel.oldest());
    }

    public SystemImage.Reader save() {
        return new SystemImage.Reader(channel.key(), next, missed);
    }

    /**
     * Takes the first saved place in its channel out of a list, and returns what moves it there once the channel is
     * restored.
     */
    public Runnable prepare(List<SystemImage.Reader> unclaimed, Thawer thawer) {
        Optional<SystemImage.Reader> own = unclaimed.stream()
                .filter(saved -> channel.isNamedBy(saved.channel(), thawer))
                .findFirst();
        own.ifPresent(unclaimed::remove);
        return () -> {
            next = Math.min(channel.end(), own.map(SystemImage.Reader::next).orElse(channel.oldest()));
            missed = own.map(SystemImage.Reader::missed).orElse(0L);
            missedAndKnown = missed;
        };
    }
}
