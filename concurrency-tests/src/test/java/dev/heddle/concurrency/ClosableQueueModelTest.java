package dev.heddle.concurrency;

import dev.heddle.SendResult;
import dev.heddle.internal.inbox.ClosableQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever three threads do to the inbox's queue, the results are those of a plain queue used by one. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
public class ClosableQueueModelTest {
    /** Not a power of two, and small enough to fill. */
    private static final int CAPACITY = 3;

    private final ClosableQueue queue = new ClosableQueue(CAPACITY);

    /** The queue as one thread would write it. */
    public static class Model {
        private final Queue<Integer> items = new ArrayDeque<>();
        private boolean closed;

        public SendResult offer(int item) {
            if (closed) {
                return SendResult.CLOSED;
            }
            if (items.size() == CAPACITY) {
                return SendResult.FULL;
            }
            items.add(item);
            return SendResult.ACCEPTED;
        }

        public Object take() {
            return items.poll();
        }

        public Object closeAndDrain() {
            closed = true;
            List<Object> rest = new ArrayList<>(items);
            items.clear();
            return rest.toString();
        }
    }

    @Operation
    public SendResult offer(int item) {
        return queue.offer(item);
    }

    @Operation(nonParallelGroup = "driver")
    public Object take() {
        return queue.waiting() > 0 ? queue.take() : null;
    }

    @Operation(nonParallelGroup = "driver")
    public Object closeAndDrain() {
        queue.close();
        List<Object> rest = new ArrayList<>();
        for (int remaining = queue.waiting(); remaining > 0; remaining--) {
            rest.add(queue.take());
        }
        return rest.toString();
    }

    @Test
    void offersTakesAndClosingAreLinearizable() {
        new ModelCheckingOptions()
                .threads(3)
                .actorsPerThread(2)
                .actorsBefore(0)
                .actorsAfter(2)
                .iterations(6)
                .invocationsPerIteration(Effort.chosen().interleavings(120))
                .sequentialSpecification(Model.class)
                .check(getClass());
    }
}
