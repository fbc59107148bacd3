package dev.heddle.bench.compare;

import java.util.List;
import java.util.function.Function;

/** A contest whose sides are counters of one benchmark, so that what sets a fork apart from the next cancels out. */
sealed interface Paired extends Contest {
    /** A frame's time with a tool on, against that with it off. */
    record Cost(Case benchmark, Unit unit, String without) implements Paired {
        @Override
        public List<Case> cases() {
            return List.of(benchmark.counting("on", "off"));
        }

        @Override
        public Result judge(Function<Case, Samples> times) {
            Samples on = times.apply(benchmark.counter("on"));
            Samples off = times.apply(benchmark.counter("off"));
            String added = "adds " + unit.figure(on.minus(off));
            return new Result(unit.figure(on), without, unit.figure(off), off.over(on), on.over(off), added);
        }
    }

    /** The gain from a second thread that the profiler predicts, against the measured gain. */
    record Prediction(Case benchmark) implements Paired {
        @Override
        public List<Case> cases() {
            return List.of(benchmark.counting("predicted", "oneThread", "twoThreads"));
        }

        @Override
        public Result judge(Function<Case, Samples> times) {
            Samples predicted = times.apply(benchmark.counter("predicted"));
            Samples one = times.apply(benchmark.counter("oneThread"));
            Samples two = times.apply(benchmark.counter("twoThreads"));
            Samples measured = one.over(two);
            return new Result(
                    predicted.formatWithError() + " predicted",
                    "measured",
                    measured.formatWithError() + " gain",
                    predicted.over(measured),
                    measured.over(predicted),
                    "Heddle " + Unit.MICROS.number(one) + " to " + Unit.MICROS.number(two) + " "
                            + Unit.MICROS.symbol());
        }
    }
}
