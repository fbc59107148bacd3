package dev.heddle.internal.query.jit;

import dev.heddle.Entity;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.ChannelReader;
import dev.heddle.internal.message.MessageLoop;
import dev.heddle.internal.run.RunFaults;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Storage;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The loops that {@link MessageClasses} copies. See {@link TemplateSpecializer} for what a template may contain. */
final class MessageLoopTemplate implements MessageLoop {
    private static final Class<? extends Store> STORE_CLASS =
            QueryClasses.storeClass(TemplateSpecializer.classData(MethodHandles.lookup(), Class.class));

    @Override
    @SuppressWarnings("unchecked") // The channel holds that type.
    public <T> void loop(Consumer<? super T> body, ChannelReader<T> reader, long end, CommandBuffer commands) {
        Channel<T> channel = reader.channel;
        Store messages = STORE_CLASS.cast(channel.kept.store);
        long number = reader.next;
        int firstCommand = 0;
        try {
            // The place is read anew each time, because the body may itself read on.
            for (; number < end; number = reader.next) {
                // Consumed first, so that a message that makes the body throw does not come back.
                reader.next = number + 1;
                firstCommand = commands.size();
                body.accept((T) messages.get(channel.indexOf(number)));
            }
        } catch (Throwable thrown) {
            if (!reader.goesOnAfter(thrown, number, firstCommand)) {
                throw thrown;
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds that type.
    public <T> void locate(
            Function<T, @Nullable Entity> addressee,
            Store messages,
            int first,
            int count,
            Storage storage,
            int[] offsets,
            int[] positions,
            RunFaults faults) {
        Store typed = STORE_CLASS.cast(messages);
        for (int index = 0; index < count; index++) {
            try {
                for (; index < count; index++) {
                    Entity entity = addressee.apply((T) typed.get(first + index));
                    long address = entity == null ? RowAddress.NOWHERE : storage.addressOf(entity.bits());
                    positions[index] = offsets[RowAddress.table(address) + 1] + RowAddress.row(address);
                }
            } catch (Throwable thrown) {
                positions[index] = -1;
                if (!faults.addresseeFailed(thrown, messages.get(first + index), first + index)) {
                    throw thrown;
                }
            }
        }
    }
}
