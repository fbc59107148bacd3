package dev.heddle.bench.jmh.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Setup;

/**
 * The limit: arrays, split evenly between the caller and partner threads that spin between frames and never park.
 *
 * <p>The caller releases a frame's number in {@code started}, which each partner acquires. A partner releases its
 * totals by putting the same number in its {@code finished}, which the caller acquires.
 */
public class PlainParallelLoop extends ParallelLoopState {
    private static final long STOP = -1;

    /** One thread's entities. */
    private static final class Share {
        final PaddedCounter finished = new PaddedCounter();
        final long[] seeds;
        final long[] totals;

        Share(int from, int to) {
            seeds = LongStream.range(from, to).toArray();
            totals = new long[PaddedCounter.PADDING + seeds.length + PaddedCounter.PADDING];
        }

        void run() {
            for (int index = 0; index < seeds.length; index++) {
                totals[PaddedCounter.PADDING + index] += work(seeds[index]);
            }
        }

        LongStream totals() {
            return Arrays.stream(totals).skip(PaddedCounter.PADDING).limit(seeds.length);
        }
    }

    private final PaddedCounter started = new PaddedCounter();
    private final List<Share> shares = new ArrayList<>();
    private final List<Thread> partners = new ArrayList<>();

    @Setup
    public void setUp() {
        for (int index = 0; index < threads; index++) {
            shares.add(new Share(ENTITIES * index / threads, ENTITIES * (index + 1) / threads));
        }
        for (Share share : shares.subList(1, threads)) {
            Thread partner = new Thread(() -> help(share), "partner");
            partner.setDaemon(true);
            partner.start();
            partners.add(partner);
        }
    }

    private void help(Share share) {
        for (long frame = started.awaitChange(0); frame != STOP; frame = started.awaitChange(frame)) {
            share.run();
            share.finished.setRelease(frame);
        }
    }

    @Override
    void runFrame(long frame) {
        started.setRelease(frame);
        shares.get(0).run();
        for (int index = 1; index < threads; index++) {
            shares.get(index).finished.awaitChange(frame - 1);
        }
    }

    @Override
    long[] finish() throws InterruptedException {
        started.setRelease(STOP);
        for (Thread partner : partners) {
            partner.join();
        }
        return shares.stream().flatMapToLong(Share::totals).toArray();
    }
}
