package dev.heddle.bench.compare;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Heddle gains from a second thread, against what there is to gain. Each case lacks only its thread count. */
sealed interface Scaling extends Contest {
    /** The gain against a limit that is known by calculation. */
    record AgainstLimit(Case heddle, String limitName, double limit) implements Scaling {
        @Override
        public List<Case> cases() {
            return onOneAndTwoThreads(heddle);
        }

        @Override
        public Result judge(Function<Case, Samples> times) {
            Samples gain = gain(heddle, times);
            Samples allowed = new Samples(Collections.nCopies(gain.values().size(), limit));
            return result(gain, limitName, allowed.formatMean(), allowed, bothTimes("Heddle", heddle, times));
        }
    }

    /** The gain against that of another benchmark. */
    record AgainstRival(Case heddle, Race.Rival rival) implements Scaling {
        @Override
        public List<Case> cases() {
            return Stream.of(heddle, rival.benchmark())
                    .flatMap(benchmark -> onOneAndTwoThreads(benchmark).stream())
                    .toList();
        }

        @Override
        public Result judge(Function<Case, Samples> times) {
            Samples theirs = gain(rival.benchmark(), times);
            String others =
                    bothTimes("Heddle", heddle, times) + ", " + bothTimes(rival.name(), rival.benchmark(), times);
            return result(gain(heddle, times), rival.name(), theirs.formatWithError(), theirs, others);
        }
    }

    private static List<Case> onOneAndTwoThreads(Case benchmark) {
        return List.of(benchmark.with("threads", 1), benchmark.with("threads", 2));
    }

    private static Samples gain(Case benchmark, Function<Case, Samples> times) {
        List<Case> cases = onOneAndTwoThreads(benchmark);
        return times.apply(cases.get(0)).over(times.apply(cases.get(1)));
    }

    private static String bothTimes(String name, Case benchmark, Function<Case, Samples> times) {
        return onOneAndTwoThreads(benchmark).stream()
                .map(times.andThen(Unit.MICROS::number))
                .collect(Collectors.joining(" to ", name + " ", " " + Unit.MICROS.symbol()));
    }

    private static Result result(Samples ours, String rival, String rivalGain, Samples theirs, String others) {
        return new Result(
                ours.formatWithError() + " gain",
                rival,
                rivalGain + " gain",
                ours.over(theirs),
                theirs.over(ours),
                others);
    }
}
