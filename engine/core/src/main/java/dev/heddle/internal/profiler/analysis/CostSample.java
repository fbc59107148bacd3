package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.Work;
import dev.heddle.scheduler.Forecast;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one stage's runs have cost, kept as a few real runs. Mean costs would not do: systems that take turns, frame by
 * frame, would seem to have work side by side.
 *
 * <p>Runs are sorted into bands by their total work, each a doubling wide, so that a rare heavy run is neither missed
 * nor taken for the rule. The very slowest are left out as stalls.
 */
final class CostSample {
    /** One run in so many, counted from the slowest, is taken for a pause of the collector or the machine. */
    private static final int RUNS_PER_STALL = 200;

    private static final int MOST_RUNS_KEPT = 24;

    /** Bounds the memory and the time to predict, by keeping fewer runs of a large stage. */
    private static final int MOST_COSTS_KEPT = 1_200;

    private final class Band {
        final Work[] sums = noWork();
        final List<Work[]> kept = new ArrayList<>();
        long runs;

        void add(Work[] run) {
            Arrays.setAll(sums, position -> sums[position].plus(run[position]));
            // Reservoir sampling: each run so far is equally likely to be kept.
            long place = ++runs <= capacity ? runs - 1 : random.nextLong(runs);
            if (place == kept.size() && place < capacity) {
                kept.add(run);
            } else if (place < capacity) {
                kept.set((int) place, run);
            }
        }

        /** Its share of the kept runs, weighted to add up to all its work. */
        Stream<StageModel.Mix> samples(long workOfAllBands) {
            long work = totalOf(sums);
            List<Work[]> chosen = kept.subList(
                    0, Math.min(kept.size(), 1 + (int) ((double) capacity * work / Math.max(1, workOfAllBands))));
            double weight = (double) work
                    / Math.max(1, chosen.stream().mapToLong(CostSample::totalOf).sum());
            return chosen.stream().map(run -> mixOf(weight, run, 1));
        }
    }

    private final int systems;
    private final int capacity;
    private final SplittableRandom random = new SplittableRandom(0);
    private final NavigableMap<Integer, Band> bands = new TreeMap<>();

    CostSample(int systems) {
        this.systems = systems;
        capacity = Math.max(2, Math.min(MOST_RUNS_KEPT, MOST_COSTS_KEPT / systems));
    }

    void add(StageRun run) {
        Work[] byPosition = noWork();
        run.parts().forEach(system -> byPosition[system.position()] = system.work());
        bands.computeIfAbsent(Long.SIZE - Long.numberOfLeadingZeros(totalOf(byPosition)), unused -> new Band())
                .add(byPosition);
    }

    /** The mean run of each band. */
    List<StageModel.Mix> means() {
        return withoutStalls().stream()
                .map(band -> mixOf((double) band.runs, band.sums, band.runs))
                .toList();
    }

    List<StageModel.Mix> samples() {
        List<Band> counted = withoutStalls();
        long work = counted.stream().mapToLong(band -> totalOf(band.sums)).sum();
        return counted.stream().flatMap(band -> band.samples(work)).toList();
    }

    private List<Band> withoutStalls() {
        long stalls = bands.values().stream().mapToLong(band -> band.runs).sum() / RUNS_PER_STALL;
        List<Band> counted = new ArrayList<>();
        for (Band band : bands.descendingMap().values()) {
            stalls -= band.runs;
            if (stalls < 0) {
                counted.add(band);
            }
        }
        return counted;
    }

    private Work[] noWork() {
        Work[] byPosition = new Work[systems];
        Arrays.fill(byPosition, Work.NONE);
        return byPosition;
    }

    private static long totalOf(Work[] byPosition) {
        long total = 0;
        for (Work work : byPosition) {
            total += work.total();
        }
        return total;
    }

    private static StageModel.Mix mixOf(double weight, Work[] sums, long runs) {
        return new StageModel.Mix(
                weight,
                costsOf(sums, runs),
                Arrays.stream(sums)
                        .map(work -> (double) work.serialInLoops() / runs)
                        .toList());
    }

    private static List<Forecast.Cost> costsOf(Work[] sums, long runs) {
        return Arrays.stream(sums)
                .map(work -> new Forecast.Cost(
                        (double) work.serial() / runs,
                        (double) work.parallel() / runs,
                        Math.max(1, (double) work.parallel() / Math.max(1, work.unsplittable()))))
                .toList();
    }
}
