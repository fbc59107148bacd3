package dev.heddle.internal.query.jit;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Row;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.ChannelWriter;
import dev.heddle.internal.message.MessageList;
import dev.heddle.internal.query.Cursor;
import dev.heddle.internal.run.RunContext;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The methods that write a message. See {@link TemplateSpecializer} for what a template may contain. */
final class MessageWriterTemplate<T> extends ChannelWriter<T> {
    /** The class of every message, or null if they are kept by reference. */
    private static final @Nullable Class<?> SPLIT = TemplateSpecializer.classData(MethodHandles.lookup(), Class.class);

    private static final Class<? extends Store> STORE_CLASS =
            SPLIT == null ? Store.class : Layout.of(SPLIT).storeClass();

    MessageWriterTemplate(RunContext context, Channel<T> channel) {
        super(context, channel);
    }

    @Override
    public void write(T message) {
        if (context.isInParallelLoop()) {
            throw rowIsMissing();
        }
        context.requireSequential(description);
        add(kept, checked(message));
    }

    @Override
    public void write(Row row, T message) {
        writeFor(row, checked(message));
    }

    @Override
    public void write(Batch batch, T message) {
        writeFor(batch, checked(message));
    }

    private void writeFor(Object rowOrBatch, Object message) {
        ((Cursor) requireNonNull(rowOrBatch, "The row or batch is null.")).requireLive();
        MessageList list = kept;
        if (context.isInParallelLoop()) {
            list = requireNonNull(byLane[context.laneOfThisThread(description).number]);
        } else {
            context.requireSequential(description);
        }
        add(list, message);
    }

    private Object checked(T message) {
        requireNonNull(message, "The message is null.");
        return SPLIT != null ? SPLIT.cast(message) : type.cast(message);
    }

    private void add(MessageList list, Object message) {
        int at = list.size;
        if (at == list.capacity) {
            list.makeRoomFor(1);
        }
        STORE_CLASS.cast(list.store).set(at, message);
        list.size = at + 1;
    }
}
