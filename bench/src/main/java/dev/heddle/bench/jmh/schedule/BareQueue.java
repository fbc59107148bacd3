package dev.heddle.bench.jmh.schedule;

import org.jctools.queues.atomic.MpscAtomicArrayQueue;

/** The limit: a JCTools queue of the inbox's capacity, with nothing around it. */
@SuppressWarnings("NullAway.Init")
public class BareQueue extends InboxState {
    private MpscAtomicArrayQueue<Ping> queue;

    @Override
    void open() {
        queue = new MpscAtomicArrayQueue<>(CAPACITY);
    }

    @Override
    boolean offer(Ping event) {
        return queue.offer(event);
    }

    @Override
    void deliver() {
        for (Ping event = queue.poll(); event != null; event = queue.poll()) {
            receive(event);
        }
        Thread.onSpinWait();
    }
}
