package dev.heddle.internal.loop;

import dev.heddle.internal.text.Warning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that waits on behalf of every {@link PooledLoop}. It runs no system, listener or continuation, and it
 * ends when no loop is left.
 *
 * <p>Tickets reach it through a {@link TimerMailbox}, which explains why it never sleeps past one. All other
 * collections belong to its thread, so a frame takes no lock here. In each round it hands the tickets that are due to
 * their pools, and then waits. With many loops it first pauses for a moment in which nobody wakes it, so that the next
 * round finds a batch. That delays only a frame which is due within the pause, and was not known before it.
 *
 * <p>It also sweeps the loops, because nothing tells a waiting one that its app has closed, or that its pool was shut
 * down and dropped its frame.
 *
 * <p>The monitor guards the count of loops, and a thread runs exactly while that is above zero. A loop is counted
 * before its ticket is sent, so no ticket is left without a thread. The monitor also passes the collections to the next
 * thread.
 */
final class LoopTimer {
    static final LoopTimer SHARED = new LoopTimer();

    private static final long SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    /** Fewer loops would leave their pool idle for most of a pause. */
    private static final int LOOPS_TO_PAUSE = 64;

    /**
     * Tickets can return as fast as they are handed out, which must not put off the sweep or those that are waiting.
     */
    private static final int MOST_TICKETS_A_ROUND = 1_024;

    private final TimerMailbox<LoopTicket> mailbox = new TimerMailbox<>();
    private final Queue<LoopTicket> notYetDue = new PriorityQueue<>((a, b) -> Long.signum(a.due - b.due));
    private final List<LoopTicket> watched = new ArrayList<>();
    private final Warning faults = new Warning();
    private int loops;
    private volatile @Nullable Thread thread;

    private static final class TimerThread extends Thread {
        TimerThread(Runnable work) {
            // It outlives the thread that starts it, so it inherits neither thread locals nor a class loader.
            super(null, work, "heddle-loop-timer", 0, false);
            setContextClassLoader(ClassLoader.getSystemClassLoader());
            setDaemon(true);
        }
    }

    private LoopTimer() {}

    static boolean isThisThread() {
        return Thread.currentThread() instanceof TimerThread;
    }

    /** Counts a loop that is about to send its ticket. It throws, and counts nothing, if no thread can be started. */
    synchronized void addLoop() {
        if (loops == 0) {
            Thread started = new TimerThread(this::run);
            thread = started;
            started.start();
        }
        loops++;
    }

    /**
     * Forgets the loops that are over, and says whether any is left. If none is, the thread must touch nothing more.
     */
    private synchronized boolean removeEndedLoops() {
        int before = watched.size();
        if (watched.removeIf(LoopTicket::isOver)) {
            loops -= before - watched.size();
            notYetDue.removeIf(LoopTicket::isOver);
        }
        if (loops == 0) {
            thread = null;
        }
        return loops > 0;
    }

    void schedule(LoopTicket ticket) {
        if (mailbox.offer(ticket, ticket.due)) {
            LockSupport.unpark(thread);
        }
    }

    private void run() {
        long nextSweep = System.nanoTime() + SWEEP_NANOS;
        while (true) {
            try {
                long now = System.nanoTime();
                enqueueThoseDue(now);
                int received = receive(now);
                if (now - nextSweep >= 0) {
                    nextSweep = now + SWEEP_NANOS;
                    sweep();
                    if (!removeEndedLoops()) {
                        return;
                    }
                }
                LoopTicket first = notYetDue.peek();
                await(first != null && first.due - nextSweep < 0 ? first.due : nextSweep, received);
            } catch (Throwable thrown) {
                report(thrown);
            }
        }
    }

    /** Every loop depends on this thread, so it goes on even if the heap is too full to log. */
    private void report(Throwable thrown) {
        try {
            faults.log(() -> "The server loops' timer has met a failure, and goes on.", thrown);
        } catch (Throwable unlogged) {
            LockSupport.parkNanos(SWEEP_NANOS);
        }
    }

    private void enqueueThoseDue(long now) {
        while (!notYetDue.isEmpty() && notYetDue.element().due - now <= 0) {
            notYetDue.remove().enqueue();
        }
    }

    /** Takes tickets from the mailbox, and says how many. */
    private int receive(long now) {
        int received = 0;
        for (LoopTicket ticket; received < MOST_TICKETS_A_ROUND && (ticket = mailbox.poll()) != null; received++) {
            ticket.beginWaiting();
            if (!ticket.watched) {
                watched.add(ticket);
                ticket.watched = true;
            }
            if (ticket.due - now <= 0) {
                ticket.enqueue();
            } else {
                notYetDue.add(ticket);
            }
        }
        return received;
    }

    private void await(long end, int received) {
        // An interrupt would make every park return at once.
        Thread.interrupted();
        if (received > 0 && received < MOST_TICKETS_A_ROUND && watched.size() >= LOOPS_TO_PAUSE) {
            LockSupport.parkNanos(this, Math.min(PAUSE_NANOS, end - System.nanoTime()));
        } else {
            if (mailbox.announceSleep(end)) {
                LockSupport.parkNanos(this, end - System.nanoTime());
            }
            mailbox.endSleep();
        }
    }

    private void sweep() {
        Set<ForkJoinPool> behind = new HashSet<>();
        for (LoopTicket ticket : watched) {
            if (!ticket.endIfOver() && ticket.hasWaitedASweep() && ticket.pool instanceof ForkJoinPool pool) {
                behind.add(pool);
            }
        }
        behind.forEach(LoopTimer::wakeIdleWorker);
    }

    /**
     * While one of its workers is stuck, JDK 17's pool misses a task that arrives just as another goes idle. Further
     * tasks in the same queue wake nobody, and the queue depends on the submitting thread. So a new thread submits one,
     * at each sweep until it helps.
     */
    private static void wakeIdleWorker(ForkJoinPool pool) {
        if (pool.getActiveThreadCount() < pool.getParallelism()) {
            new TimerThread(() -> {
                        try {
                            pool.execute(() -> {});
                        } catch (RejectedExecutionException shutDown) {
                            // The next sweep ends its loops.
                        }
                    })
                    .start();
        }
    }
}
