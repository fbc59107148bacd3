package dev.heddle.bench.jmh.schedule;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Scheduler;
import dev.heddle.bench.ecosystem.dominion.Dominions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Setup;

/** Dominion's parallel tick. Each system's results are found once, and yield components without their entities. */
@SuppressWarnings("NullAway.Init")
public class DominionTinySystems extends TinySystemsState {
    private static final class Counter {
        long value;
    }

    private final Markers markers = new Markers(SYSTEMS);
    private final List<Counter> counters =
            Stream.generate(Counter::new).limit(SYSTEMS).toList();
    private Scheduler scheduler;

    @Setup
    public void setUp() {

        Dominion dominion = Dominions.create();
        for (int number = 0; number < SYSTEMS; number++) {
            dominion.createEntity(markers.mark(counters.get(number), number));
        }
        scheduler = dominion.createScheduler();
        scheduler.parallelSchedule(IntStream.range(0, SYSTEMS)
                .mapToObj(number -> increment(dominion, number))
                .toArray(Runnable[]::new));
    }

    private Runnable increment(Dominion dominion, int number) {
        Results<Counter> matches = dominion.findCompositionsWith(Counter.class)
                .withAlso(markers.present(number))
                .without(markers.absent(number));
        return () -> {
            for (Counter counter : matches) {
                counter.value++;
            }
        };
    }

    @Override
    void runFrame() {
        scheduler.tick();
    }

    @Override
    long[] finish() {
        scheduler.shutDown();
        return counters.stream().mapToLong(counter -> counter.value).toArray();
    }
}
