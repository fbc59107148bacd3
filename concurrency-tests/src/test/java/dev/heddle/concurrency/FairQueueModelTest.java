package dev.heddle.concurrency;

import static dev.heddle.SendResult.ACCEPTED;

import dev.heddle.SendResult;
import dev.heddle.internal.inbox.FairQueue;
import dev.heddle.internal.inbox.Quota;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Explores the interleavings of senders and the driver. It checks promises rather than linearizability, since a send
 * holds its place a moment before the driver can see it.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class FairQueueModelTest {
    private static final int INTERLEAVINGS = Effort.chosen().interleavings(120);

    @Test
    void aThreadKeepsItsOrderWhileTheFirstQuotaWidensTheQueue() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            FairQueue queue = new FairQueue(2, () -> false);
            List<Object> delivered = new ArrayList<>();
            race(
                    () -> {
                        queue.offer("first");
                        queue.offer(queue.newQuota(1), "second");
                        queue.offer("third");
                    },
                    () -> drain(queue, delivered));
            drain(queue, delivered);
            require(delivered.equals(List.of("first", "second", "third")), delivered);
        });
    }

    @Test
    void aFloodTakesNoPlaceOfANewQuota() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            FairQueue queue = new FairQueue(1, () -> false);
            SendResult[] polite = new SendResult[1];
            race(
                    () -> {
                        queue.offer("flood");
                        queue.offer("flood");
                        queue.offer("flood");
                    },
                    () -> polite[0] = queue.offer(queue.newQuota(1), "polite"));
            require(polite[0] == ACCEPTED && queue.countDue() == 2, polite[0]);
        });
    }

    @Test
    void twoThreadsNeverBothGetAQuotasLastPlace() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            FairQueue queue = new FairQueue(2, () -> false);
            Quota quota = queue.newQuota(1);
            race(() -> queue.offer(quota, "first"), () -> queue.offer(quota, "second"));
            require(queue.countDue() == 1, queue.countDue());
        });
    }

    @Test
    void closingAgainstAFirstSenderLosesNeitherItsSendNorItsPlace() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            FairQueue queue = new FairQueue(2, () -> false);
            SendResult[] sent = new SendResult[1];
            List<Object> delivered = new ArrayList<>();
            race(
                    () -> {
                        Quota quota = queue.newQuota(2);
                        sent[0] = queue.offer(quota, "last");
                        quota.close();
                    },
                    () -> {
                        queue.close();
                        drain(queue, delivered);
                    });
            require(delivered.size() == (sent[0] == ACCEPTED ? 1 : 0), sent[0]);
            require(queue.spareRoom() == 2, queue.spareRoom());
        });
    }

    private static void drain(FairQueue queue, List<Object> delivered) {
        for (int due = queue.countDue(); due > 0; due--) {
            delivered.add(queue.take());
        }
    }

    private static void race(Runnable one, Runnable other) {
        Thread thread = new Thread(one);
        thread.start();
        other.run();
        try {
            thread.join();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    /** Plain, so that the model checker has no library to explore. */
    private static void require(boolean promise, Object outcome) {
        if (!promise) {
            throw new AssertionError("A promise was broken, with the outcome " + outcome);
        }
    }
}
