package dev.heddle.internal.frame;

import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.task.Tasks;
import java.util.function.ToIntFunction;

/** Delivers each finished task as a submitted command, which a recording then logs and a replay supplies. */
final class TaskDelivery implements ToIntFunction<Recipient> {
    private final Tasks tasks;

    TaskDelivery(Tasks tasks) {
        this.tasks = tasks;
    }

    @Override
    public int applyAsInt(Recipient recipient) {
        return tasks.isIdle() ? 0 : tasks.drain(outcome -> recipient.commands(CommandBuffer.running(outcome)));
    }
}
