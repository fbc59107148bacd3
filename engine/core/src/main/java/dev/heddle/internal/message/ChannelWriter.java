package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.MessageWriter;
import dev.heddle.Row;
import dev.heddle.internal.query.Cursor;
import dev.heddle.internal.run.LoopOutput;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.types.Keys;

/** One system's way into a channel. */
public final class ChannelWriter<T> implements MessageWriter<T> {
    private final RunContext context;
    private final Channel<T> channel;
    private final Class<T> type;
    private final String description;
    private final LoopOutput<T> fromLoops;

    public ChannelWriter(RunContext context, Channel<T> channel, Class<T> type) {
        this.context = context;
        this.channel = channel;
        this.type = type;
        description = "its writer for " + Keys.nameOf(type);
        fromLoops = new LoopOutput<>(context, description, channel::add);
    }

    @Override
    public void write(T message) {
        if (context.isInParallelLoop()) {
            throw new IllegalStateException(context.subject() + " writes a " + Keys.nameOf(type) + " in a parallel loop"
                    + " without saying for which row. Call write(row, message), which keeps them in row order.");
        }
        context.requireSequential(description);
        channel.add(checked(message));
    }

    @Override
    public void write(Row row, T message) {
        writeFor(row, checked(message));
    }

    @Override
    public void write(Batch batch, T message) {
        writeFor(batch, checked(message));
    }

    private void writeFor(Object rowOrBatch, T message) {
        ((Cursor) requireNonNull(rowOrBatch, "The row or batch is null.")).requireLive();
        fromLoops.add(message);
    }

    private T checked(T message) {
        return type.cast(requireNonNull(message, "The message is null."));
    }
}
