package dev.heddle.bench.jmh.schedule;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A sender, a receiving thread, and the check that every accepted event arrived once and in order.
 *
 * <p>The benchmark's thread sends. Only the receiver writes the two counters, and the sender reads them only after a
 * burst, so that the queue is all that the threads contend for.
 */
@State(Scope.Thread)
public abstract class InboxState {
    record Ping(int number) {}

    static final int CAPACITY = 16_384;
    static final int BURST = 100_000;

    /** It does not divide the capacity, so an event left over from the queue's last lap has the wrong number. */
    private static final int DISTINCT_EVENTS = 1_000;

    private static final int SPINS_BETWEEN_LOOKS = 256;

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Ping[] events =
            IntStream.range(0, DISTINCT_EVENTS).mapToObj(Ping::new).toArray(Ping[]::new);
    private final PaddedCounter received = new PaddedCounter();
    private final PaddedCounter outOfOrder = new PaddedCounter();
    private final Thread receiver = new Thread(this::receiveUntilStopped, "receiver");
    private volatile boolean stopped;
    private long accepted;

    abstract void open();

    /** Says whether the event was accepted. */
    abstract boolean offer(Ping event);

    /** Passes the waiting events to {@link #receive}. */
    abstract void deliver();

    @Setup
    public void setUp() {
        open();
        receiver.setDaemon(true);
        receiver.start();
    }

    private void receiveUntilStopped() {
        try {
            while (!stopped) {
                deliver();
            }
            // A duplicate of the last event would still be waiting.
            deliver();
        } finally {
            stopped = true;
        }
    }

    final void receive(Ping event) {
        long count = received.getAcquire();
        if (event.number() != count % DISTINCT_EVENTS) {
            outOfOrder.setRelease(outOfOrder.getAcquire() + 1);
        }
        received.setRelease(count + 1);
    }

    final void sendBurst() {
        for (int lap = 0; lap < BURST / DISTINCT_EVENTS; lap++) {
            for (Ping event : events) {
                while (!offer(event)) {
                    waitForReceiver();
                }
            }
        }
        accepted += BURST;
        long start = System.nanoTime();
        while (received.getAcquire() < accepted) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw wrongAnswer();
            }
            waitForReceiver();
        }
    }

    private void waitForReceiver() {
        if (stopped) {
            throw new AssertionError("The receiver failed");
        }
        // Looking again at once would take the cache line that the receiver is working on.
        for (int spin = 0; spin < SPINS_BETWEEN_LOOKS; spin++) {
            Thread.onSpinWait();
        }
    }

    @TearDown
    public void checkAnswer() throws InterruptedException {
        stopped = true;
        receiver.join();
        if (received.getAcquire() != accepted || outOfOrder.getAcquire() != 0) {
            throw wrongAnswer();
        }
    }

    private AssertionError wrongAnswer() {
        return new AssertionError(accepted + " events were accepted and " + received.getAcquire() + " arrived, "
                + outOfOrder.getAcquire() + " of them out of order");
    }
}
