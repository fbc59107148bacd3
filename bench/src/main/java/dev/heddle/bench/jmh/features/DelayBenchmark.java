package dev.heddle.bench.jmh.features;

import dev.heddle.Commands;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * In each frame a thousand delays end, and the observer of each sets it again. Any others wait for far longer than the
 * run.
 */
@State(Scope.Thread)
@OperationsPerInvocation(DelayBenchmark.DUE)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class DelayBenchmark extends Defaults {
    static final int DUE = 1_000;
    private static final Duration FRAME = Duration.ofMillis(1);

    record Ring(int number) {}

    @Param({"0", "1000000"})
    public int waiting;

    private App app;
    private long frames;
    private long rings;

    @Setup
    public void setUp() {
        app = App.builder()
                .threads(1)
                .addObserver(Ring.class, "again", system -> {
                    Commands commands = system.commands();
                    return ring -> {
                        rings++;
                        commands.after(FRAME, later -> later.trigger(ring));
                    };
                })
                .build();
        for (int number = 0; number < DUE + waiting; number++) {
            Ring ring = new Ring(number);
            app.world()
                    .apply(commands -> commands.after(
                            ring.number() < DUE ? FRAME : Duration.ofHours(ring.number()),
                            later -> later.trigger(ring)));
        }
    }

    @Benchmark
    public void frame() {
        frames++;
        app.advance(FRAME);
    }

    @TearDown
    public void checkAnswer() {
        if (rings != frames * DUE) {
            throw new AssertionError(rings + " delays ended in " + frames + " frames.");
        }
        app.close();
    }
}
