package dev.heddle.concurrency;

import dev.heddle.World;
import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.inbox.Recipient;
import java.util.function.Function;

/** One drain of an inbox, which lists the events that it delivers, those in submitted buffers too. */
final class Drain implements Recipient {
    private final TriggerLog log = new TriggerLog();

    private Drain() {}

    static String of(QueuedInbox inbox) {
        Drain drain = new Drain();
        inbox.drain(drain);
        return drain.log.toString();
    }

    @Override
    public void event(Object event) {
        log.trigger(event);
    }

    @Override
    public void commands(CommandBuffer buffer) {
        Backlog backlog = TriggerLog.backlogOf(new CommandExchange(1));
        backlog.add(buffer, new Origin("inbox"));
        log.replay(backlog);
    }

    @Override
    public <T> T call(Function<World, T> function) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void callFailed(Throwable thrown) {
        throw new AssertionError(thrown);
    }
}
