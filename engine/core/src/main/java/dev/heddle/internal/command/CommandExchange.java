package dev.heddle.internal.command;

import java.util.Arrays;
import java.util.Queue;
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
    private final Queue<Segment> handedOver = new MpscGrowableAtomicArrayQueue<>(INITIAL_SEGMENTS, MAX_SEGMENTS);

    /** Spares the driver most of its polls. The scheduler orders it, as it does the buffers. */
    private boolean anyHandedOver;

    public CommandExchange(int lanes) {
        buffers = new CommandBuffer[lanes];
        Arrays.setAll(buffers, lane -> new CommandBuffer());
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
        Segment segment = handedOver.poll();
        anyHandedOver = segment != null;
        return segment;
    }

    void trim() {
        Arrays.stream(buffers).forEach(CommandBuffer::trim);
    }
}
