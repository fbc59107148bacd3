package dev.heddle.internal.frame;

import dev.heddle.internal.command.Action;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.inbox.Recipient;
import dev.heddle.internal.task.Tasks;
import dev.heddle.internal.world.Observers;
import java.util.function.ToIntFunction;

/** Delivers each finished task as a submitted command, which a recording then logs and a replay supplies. */
final class TaskDelivery implements ToIntFunction<Recipient> {
    private final Tasks tasks;

    private final Observers observers;

    TaskDelivery(Tasks tasks, Observers observers) {
        this.observers = observers;
        this.tasks = tasks;
    }

    @Override
    public int applyAsInt(Recipient recipient) {
        return tasks.isIdle()
                ? 0
                : tasks.drain(outcome -> recipient.commands(CommandBuffer.running(observed(outcome))));
    }

    /** An event that nobody observes is left out, since a replay might not know its type. */
    private Action observed(Action.FinishTask outcome) {
        return outcome.event() == null || observers.anyOf(outcome.event().getClass())
                ? outcome
                : new Action.FinishTask(outcome.number(), null, null);
    }
}
