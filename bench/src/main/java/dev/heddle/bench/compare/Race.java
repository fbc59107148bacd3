package dev.heddle.bench.compare;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Heddle's time against that of the fastest of its rivals. */
record Race(Case heddle, Unit unit, List<Rival> rivals) implements Contest {
    record Rival(String name, Case benchmark) {}

    @Override
    public List<Case> cases() {
        return Stream.concat(Stream.of(heddle), rivals.stream().map(Rival::benchmark))
                .toList();
    }

    @Override
    public Result judge(Function<Case, Samples> times) {
        List<Rival> fastestFirst = rivals.stream()
                .sorted(comparingDouble(rival -> times.apply(rival.benchmark()).mean()))
                .toList();
        Rival best = fastestFirst.get(0);
        Samples ours = times.apply(heddle);
        Samples theirs = times.apply(best.benchmark());
        String others = fastestFirst.stream()
                .skip(1)
                .map(rival -> rival.name() + " " + unit.number(times.apply(rival.benchmark())))
                .collect(joining(", "));
        return new Result(
                unit.figure(ours), best.name(), unit.figure(theirs), theirs.over(ours), ours.over(theirs), others);
    }
}
