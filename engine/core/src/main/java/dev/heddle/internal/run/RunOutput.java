package dev.heddle.internal.run;

import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.command.ThreadRecorder;

/**
 * Where a run's commands go. They are recorded into the buffer of the thread's lane, and handed to the driver in
 * numbered stretches. A parallel loop or a suspension ends a stretch, and the numbers put the stretches back in order.
 */
public final class RunOutput {
    public final Origin origin;
    public final ThreadRecorder commands;
    private final CommandExchange exchange;

    int lane;
    CommandBuffer buffer;
    long run;

    /** The number of the stretch that is being recorded. */
    int sequence;

    RunOutput(CommandExchange exchange, Origin origin, ThreadRecorder commands) {
        this.exchange = exchange;
        this.origin = origin;
        this.commands = commands;
        buffer = exchange.buffer(lane);
    }

    void begin(int newLane, long newRun) {
        if (lane != newLane) {
            lane = newLane;
            buffer = exchange.buffer(lane);
        }
        run = newRun;
        sequence = 0;
        attach();
    }

    void attach() {
        commands.lendToThisThread(buffer);
    }

    void detach() {
        commands.takeBack();
        if (buffer.hasUnsealed()) {
            handOver(lane, sequence);
        }
        sequence++;
    }

    /** Sets a number aside for each chunk of a parallel loop, and returns the first. */
    int detachFor(int chunks) {
        detach();
        sequence += chunks;
        return sequence - chunks;
    }

    void handOver(int fromLane, int stretch) {
        exchange.handOver(fromLane, origin, run, stretch);
    }
}
