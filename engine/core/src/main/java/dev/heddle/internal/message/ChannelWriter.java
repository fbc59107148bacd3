package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.MessageWriter;
import dev.heddle.internal.run.LoopOutput;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.types.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One system's way into a channel. A generated subclass for each type of message has the methods that write.
 *
 * <p>In a parallel loop each lane fills a list of its own, and notes which stretch of it each piece of the loop made.
 * The system's thread copies the stretches into the channel, in the order of the pieces, after the loop has ended.
 */
public abstract class ChannelWriter<T> implements MessageWriter<T>, LoopOutput {
    /** Where one piece's messages lie. */
    private static final class Stretch {
        int lane;
        int from;
        int to;
    }

    protected final RunContext context;
    protected final MessageList kept;
    protected final String description;
    protected final Class<?> type;

    /** By lane. Each is made when its lane first takes part in a loop. */
    protected final @Nullable MessageList[] byLane;

    /** By lane: how many of its messages belong to pieces that have ended. */
    private final int[] ended;

    private final List<Stretch> byChunk = new ArrayList<>();
    private int chunks;

    protected ChannelWriter(RunContext context, Channel<T> channel) {
        this.context = context;
        kept = channel.kept;
        type = channel.type;
        description = "its writer for " + Keys.nameOf(type);
        byLane = new MessageList[context.app.workers().lanes()];
        ended = new int[byLane.length];
        context.parallelRun().addOutput(this);
        context.app.storage().onTrim(() -> Arrays.fill(byLane, null));
    }

    protected final IllegalStateException rowIsMissing() {
        if (context.isInLoopWithoutRows()) {
            return context.refusal(description);
        }
        return new IllegalStateException(context.subject() + " writes a " + Keys.nameOf(type) + " in a parallel loop"
                + " without saying for which row. Call write(row, message), which keeps them in row order.");
    }

    /**
     * Makes room for a message from each item. Most loops then never grow a list, and the compiler moves the way to
     * that list out of them.
     */
    @Override
    public final void expect(int lane, int items) {
        MessageList list = byLane[lane];
        if (list == null) {
            list = new MessageList(type);
            byLane[lane] = list;
        }
        list.makeRoomFor(items);
    }

    @Override
    public final void beginLoop(int newChunks) {
        chunks = newChunks;
        while (byChunk.size() < chunks) {
            byChunk.add(new Stretch());
        }
    }

    @Override
    public final void endPiece(int lane, int firstChunk) {
        MessageList list = byLane[lane];
        if (list != null && list.size > ended[lane]) {
            Stretch stretch = byChunk.get(firstChunk);
            stretch.lane = lane;
            stretch.from = ended[lane];
            stretch.to = list.size;
            ended[lane] = list.size;
        }
    }

    @Override
    public final void endLoop(boolean succeeded) {
        try {
            for (int chunk = 0; succeeded && chunk < chunks; chunk++) {
                Stretch stretch = byChunk.get(chunk);
                if (stretch.to > 0) {
                    kept.addAll(requireNonNull(byLane[stretch.lane]), stretch.from, stretch.to);
                }
            }
        } finally {
            forgetLoop();
        }
    }

    private void forgetLoop() {
        for (int chunk = 0; chunk < chunks; chunk++) {
            byChunk.get(chunk).to = 0;
        }
        for (MessageList list : byLane) {
            if (list != null) {
                list.dropFirst(list.size);
            }
        }
        Arrays.fill(ended, 0);
    }
}
