package dev.heddle.concurrency;

import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.command.ThreadRecorder;

/** Two lanes that record commands, and the driver's backlog that takes them in. */
final class CommandLanes {
    private final CommandExchange exchange = new CommandExchange(2);
    private final Backlog backlog = TriggerLog.backlogOf(exchange);

    /** Records a trigger for each text and hands them over, as the system at a position of the total order. */
    void runSystem(int position, int lane, String... texts) {
        Origin origin = new Origin("system");
        origin.placeAt(position);
        ThreadRecorder recorder = new ThreadRecorder(IllegalStateException::new);
        recorder.lendToThisThread(exchange.buffer(lane));
        for (String text : texts) {
            recorder.trigger(new Note(text));
        }
        exchange.handOver(lane, origin, 0, 0);
    }

    /** Applies all that was handed over, which frees the buffers for reuse, and lists it. */
    String endStage() {
        TriggerLog log = new TriggerLog();
        log.replay(backlog);
        return log.toString();
    }
}
