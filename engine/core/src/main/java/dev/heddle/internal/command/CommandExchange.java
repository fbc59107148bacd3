package dev.heddle.internal.command;

import java.util.Arrays;
import org.jctools.queues.atomic.MpscGrowableAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * One command buffer for each lane, and the MPSC queue through which lanes hand finished segments to the driver.
 *
 * <p>Offering a segment releases its commands, and polling acquires them. The driver polls only after the scheduler has
 * told it that the recording work is over, so no offer is still in flight.
 */
public final class CommandExchange {
    private static final int INITIAL_SEGMENTS = 16;
    private static final int MAX_SEGMENTS = 1 << 30;

    private final CommandBuffer[] buffers;

    /** Growable rather than linked, so that it stops allocating once it has seen the busiest stage. */
    private MpscGrowableAtomicArrayQueue<Segment> handedOver = newQueue();

    /** Spares the driver most of its polls. The scheduler orders it, as it does the buffers. */
    private boolean anyHandedOver;

    public CommandExchange(int lanes) {
        buffers = new CommandBuffer[lanes];
        Arrays.setAll(buffers, lane -> new CommandBuffer());
    }

    private static MpscGrowableAtomicArrayQueue<Segment> newQueue() {
        return new MpscGrowableAtomicArrayQueue<>(INITIAL_SEGMENTS, MAX_SEGMENTS);
    }

    public CommandBuffer buffer(int lane) {
        return buffers[lane];
    }

    /**
     * Hands over what the calling lane has recorded since it last did so.
     *
     * @param sequence the place of these commands among those of the origin's run
     */
    public void handOver(int lane, Origin origin, long run, int sequence) {
        Segment segment = buffers[lane].seal(origin, run, sequence);
        if (segment != null) {
            handedOver.add(segment);
            // Tested first, so that lanes do not fight over the cache line.
            if (!anyHandedOver) {
                anyHandedOver = true;
            }
        }
    }

    boolean mayHoldAny() {
        return anyHandedOver;
    }

    @Nullable
    Segment poll() {
        Segment segment = handedOver.relaxedPoll();
        if (segment == null && !handedOver.isEmpty()) {
            // No offer is in flight, so this is a gap that will never be filled. A plain poll would wait at it for
            // ever.
            throw new StackOverflowError("An earlier stack overflow interrupted the hand-over of commands.");
        }
        anyHandedOver = segment != null;
        return segment;
    }

    void clear() {
        handedOver = newQueue();
        anyHandedOver = false;
        Arrays.stream(buffers).forEach(CommandBuffer::clear);
    }

    void trim() {
        Arrays.stream(buffers).forEach(CommandBuffer::trim);
    }
}
