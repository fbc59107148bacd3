package dev.heddle.bench.soak;

import dev.heddle.World;
import dev.heddle.app.App;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Drives the churn as fast as it can while senders flood the inbox, and closes the app in mid-flood. */
public final class Soak {
    private static final int SENDERS = 3;
    private static final int SAMPLES = 10;
    private static final int INBOX_CAPACITY = 4_096;
    private static final Duration FRAME = Duration.ofMillis(16);

    private final Faults faults = new Faults();
    private final Churn churn = new Churn(faults);
    private final List<Sender> senders = new ArrayList<>();
    private final List<Long> heapAfterGc = new ArrayList<>();
    private long frames;

    private Soak() {}

    public static Outcome run(Duration length, int threads, PrintWriter progress) throws InterruptedException {
        return new Soak().runOnce(length, threads, progress);
    }

    private Outcome runOnce(Duration length, int threads, PrintWriter progress) throws InterruptedException {
        App app = App.builder()
                .threads(threads)
                .alwaysParallel()
                .inboxCapacity(INBOX_CAPACITY)
                .onFailure(faults::report)
                .addPlugin(churn)
                .addObserver(Sender.Numbered.class, "receive", system -> Sender.receiver(faults))
                .build();
        List<Thread> sending = new ArrayList<>();
        try (app) {
            for (int index = 1; index <= SENDERS; index++) {
                Sender sender = new Sender(app.inbox());
                senders.add(sender);
                sending.add(new Thread(sender, "sender-" + index));
            }
            sending.forEach(Thread::start);
            drive(app, length, progress);
        } finally {
            for (Thread thread : sending) {
                thread.join();
            }
        }
        return new Outcome(frames, sum(sender -> sender.refused), balances(app.world()), heapAfterGc);
    }

    private void drive(App app, Duration length, PrintWriter progress) {
        long start = System.nanoTime();
        for (int sample = 1; sample <= SAMPLES; sample++) {
            do {
                app.advance(FRAME);
                frames++;
            } while (System.nanoTime() - start < length.toNanos() / SAMPLES * sample);
            ManagementFactory.getMemoryMXBean().gc();
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            heapAfterGc.add(heap);
            progress.printf(
                    Locale.ROOT,
                    "%3d%%  %,d frames, %,d delivered, heap after GC %.1f MB%n",
                    100 * sample / SAMPLES,
                    frames,
                    sum(sender -> sender.delivered),
                    heap / 1e6);
            progress.flush();
        }
    }

    private List<Outcome.Balance> balances(World world) throws InterruptedException {
        long pending = 0;
        for (Sender sender : senders) {
            pending += sender.pendingCalls();
        }
        return List.of(
                new Outcome.Balance("sends accepted, and delivered", sum(s -> s.accepted), sum(s -> s.delivered)),
                new Outcome.Balance("deliveries out of order", 0, sum(sender -> sender.outOfOrder)),
                new Outcome.Balance("futures left pending", 0, pending),
                new Outcome.Balance("failures injected, and reported", faults.injected.get(), faults.reported),
                new Outcome.Balance("messages written, and read", churn.messagesWritten.get(), churn.messagesRead),
                new Outcome.Balance(
                        "spawns, and removals plus survivors",
                        churn.spawned,
                        churn.removalsRead + world.entityCount()));
    }

    private long sum(ToLongFunction<Sender> count) {
        return senders.stream().mapToLong(count).sum();
    }
}
