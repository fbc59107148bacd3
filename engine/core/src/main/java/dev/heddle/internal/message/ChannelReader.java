package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.run.RunFaults;
import dev.heddle.internal.types.Keys;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One reader's place in a channel. */
public final class ChannelReader<T> implements MessageReader<T> {
    /** Short enough that the loop is called often, and so is compiled whole rather than on the stack. */
    private static final int MESSAGES_PER_CALL = 4096;

    private final RunContext context;
    public final Channel<T> channel;
    private final String description;
    private final LongPredicate hasHadItsTurn;
    private final MessageLoop.Source loops;
    private @Nullable MessageLoop latestLoop;
    private @Nullable Class<?> latestBodyClass;
    private @Nullable Delivery<T> delivery;

    /** The number of the next message that it will read. */
    public long next;

    private long missed;

    /** How many of the missed ones a warning has named, or were missed before a restore. */
    private long missedAndKnown;

    /**
     * Creates a reader.
     *
     * @param hasHadItsTurn whether its system has run after a tick, or will never run again
     */
    public ChannelReader(
            RunContext context, Channel<T> channel, MessageLoop.Source loops, LongPredicate hasHadItsTurn) {
        this.loops = loops;
        context.app.storage().onTrim(() -> delivery = null);
        this.hasHadItsTurn = hasHadItsTurn;
        this.context = context;
        this.channel = channel;
        description = "its reader for " + Keys.nameOf(channel.type);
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
        long end = beginReading();
        if (next == end) {
            return;
        }
        MessageLoop loop = loopFor(body, (int) (end - next));
        context.countRows((int) (end - next));
        RunFaults faults = context.faults();
        faults.beginLoop();
        try {
            while (next < end) {
                loop.loop(body, this, Math.min(end, next + MESSAGES_PER_CALL), context.bufferOfThisThread());
            }
        } finally {
            faults.endLoop();
        }
    }

    @Override
    public void parallelForEach(
            Query query, Function<? super T, @Nullable Entity> addressee, BiConsumer<? super Row, ? super T> body) {
        requireNonNull(addressee, "The function that gives the addressee is null.");
        requireNonNull(body, "The loop's body is null.");
        if (!(requireNonNull(query, "The query is null.") instanceof TableQuery rows && rows.belongsTo(context))) {
            throw new IllegalArgumentException(context.subject() + " delivers " + channel
                    + " to a query that is not its own. Declare the query in the same setup function as the reader.");
        }
        long end = beginReading();
        if (next == end) {
            return;
        }
        if (delivery == null) {
            delivery = new Delivery<>(context, channel, loops.shared());
        }
        delivery.select(next, end, addressee, loopFor(addressee, (int) (end - next)));
        next = end;
        rows.parallelVisit(delivery, body);
    }

    /** Returns the number after that of the last message to read. */
    private long beginReading() {
        catchUp();
        if (channel.holdsRemovals && missed > missedAndKnown) {
            channel.warnOfMissed(context.subject(), missed - missedAndKnown);
            missedAndKnown = missed;
        }
        return channel.end();
    }

    private MessageLoop loopFor(Object body, int messages) {
        if (latestLoop == null || latestBodyClass != body.getClass()) {
            latestLoop = loops.loopFor(body.getClass(), messages);
            latestBodyClass = body.getClass();
        }
        return latestLoop != null ? latestLoop : loops.shared();
    }

    /** Hears that a message made the body throw, and says whether the loop goes on with the next. */
    public boolean goesOnAfter(Throwable thrown, long number, int firstCommand) {
        return context.faults().itemFailed(thrown, null, channel.get(number), firstCommand);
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
