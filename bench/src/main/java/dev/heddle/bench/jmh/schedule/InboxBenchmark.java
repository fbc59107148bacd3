package dev.heddle.bench.jmh.schedule;

import dev.heddle.bench.jmh.Defaults;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One event's share of the time to send a burst from one thread and receive all of it on another. The events are made
 * beforehand, a send that finds the queue full is tried again, and the receiver only counts and checks the order.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InboxState.BURST)
// Two busy threads leave the JIT compiler little time on two cores.
@Warmup(iterations = 10, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class InboxBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleInbox state) {
        state.sendBurst();
    }

    @Benchmark
    public void jctools(BareQueue state) {
        state.sendBurst();
    }
}
