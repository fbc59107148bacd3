package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.MessageWriter;
import dev.heddle.Row;
import dev.heddle.internal.query.LoopOutput;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.types.Keys;

/** One system's way into a channel. */
public final class ChannelWriter<T> implements MessageWriter<T> {
    private final Scope scope;
    private final Channel<T> channel;
    private final Class<T> type;
    private final String description;
    private final LoopOutput<T> fromLoops;

    public ChannelWriter(Scope scope, Channel<T> channel, Class<T> type) {
        this.scope = scope;
        this.channel = channel;
        this.type = type;
        description = "its writer for " + Keys.nameOf(type);
        fromLoops = new LoopOutput<>(scope, description, channel::add);
    }

    @Override
    public void write(T message) {
        if (scope.isInParallelLoop()) {
            throw new IllegalStateException(scope.subject() + " writes a " + Keys.nameOf(type) + " in a parallel loop"
                    + " without saying for which row. Call write(row, message), which keeps them in row order.");
        }
        scope.requireSequential(description);
        channel.add(checked(message));
    }

    @Override
    public void write(Row row, T message) {
        fromLoops.add(row, checked(message));
    }

    @Override
    public void write(Batch batch, T message) {
        fromLoops.add(batch, checked(message));
    }

    private T checked(T message) {
        return type.cast(requireNonNull(message, "The message is null."));
    }
}
