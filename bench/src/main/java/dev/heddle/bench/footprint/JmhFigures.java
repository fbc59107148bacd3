package dev.heddle.bench.footprint;

import dev.heddle.bench.jmh.Forks;
import dev.heddle.bench.jmh.loops.MoveBenchmark;
import dev.heddle.bench.jmh.scale.BuildBenchmark;
import dev.heddle.bench.jmh.scale.GrowthBenchmark;
import dev.heddle.bench.jmh.scale.ManyWorldsBenchmark;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** The figures that come from JMH. */
final class JmhFigures {
    /**
     * Ten times the entities fit the caches less well, so some rise in the cost of each is still in line with the work.
     */
    private static final double GROWTH_LIMIT = 1.5;

    private static final double BUILD_LIMIT_MILLIS = 1_000;

    private JmhFigures() {}

    static List<Figure> growth(boolean quick) throws RunnerException {
        List<Figure> figures = new ArrayList<>();
        for (String work : List.of("frame", "spawn", "despawn")) {
            figures.addAll(
                    growth(work, nanos(work, GrowthBenchmark.SMALL, quick), nanos(work, GrowthBenchmark.LARGE, quick)));
        }
        double ofArrays = arrayNanos(GrowthBenchmark.LARGE, quick) / arrayNanos(GrowthBenchmark.SMALL, quick);
        figures.add(Figure.withoutTarget(
                "Growth in the cost per entity of the frame's loop on plain arrays", "%.2fx", ofArrays));
        return figures;
    }

    /** The rows for one kind of work, from the times of a whole pass at each size. */
    static List<Figure> growth(String work, double smallNanos, double largeNanos) {
        double small = smallNanos / GrowthBenchmark.SMALL;
        double large = largeNanos / GrowthBenchmark.LARGE;
        return List.of(
                perEntity(work, GrowthBenchmark.SMALL, small),
                perEntity(work, GrowthBenchmark.LARGE, large),
                Figure.atMost("Growth in the cost per entity of a " + work, "%.2fx", large / small, GROWTH_LIMIT));
    }

    private static Figure perEntity(String work, int entities, double nanos) {
        return Figure.withoutTarget(
                String.format(Locale.ROOT, "Cost per entity of a %s, at %,d", work, entities), "%.1f ns", nanos);
    }

    private static double nanos(String work, int entities, boolean quick) throws RunnerException {
        return score(options(GrowthBenchmark.class, work, quick)
                .param("entities", String.valueOf(entities))
                .timeUnit(TimeUnit.NANOSECONDS));
    }

    private static double arrayNanos(int entities, boolean quick) throws RunnerException {
        ChainedOptionsBuilder options = options(MoveBenchmark.class, "arrays", quick);
        return score(options.param("entities", String.valueOf(entities)).timeUnit(TimeUnit.NANOSECONDS)) / entities;
    }

    static List<Figure> build(boolean quick) throws RunnerException {
        List<Figure> figures = new ArrayList<>();
        for (String systems : List.of("independent", "conflicting")) {
            double millis = score(options(BuildBenchmark.class, "build", quick)
                    .param("systems", systems)
                    .timeUnit(TimeUnit.MILLISECONDS));
            String name = String.format(
                    Locale.ROOT, "`build()` of %,d %s systems, in a cold JVM", BuildBenchmark.SYSTEMS, systems);
            figures.add(Figure.atMost(name, "%,.0f ms", millis, BUILD_LIMIT_MILLIS));
        }
        return figures;
    }

    static List<Figure> ticks(boolean quick) throws RunnerException {
        double onPool = ticksPerSecond("pool", quick);
        double plain = ticksPerSecond("plain", quick);
        String name = String.format(Locale.ROOT, "Ticks per second of %,d small apps, ", ManyWorldsBenchmark.WORLDS);
        return List.of(
                Figure.withoutTarget(name + "on one pool", "%,.0f", onPool),
                Figure.withoutTarget(name + "by a plain loop on one thread", "%,.0f", plain),
                Figure.withoutTarget("Speed of the pool against the plain loop", "%.2fx", onPool / plain));
    }

    private static double ticksPerSecond(String method, boolean quick) throws RunnerException {
        return 1 / score(options(ManyWorldsBenchmark.class, method, quick).timeUnit(TimeUnit.SECONDS));
    }

    private static ChainedOptionsBuilder options(Class<?> benchmark, String method, boolean quick) {
        ChainedOptionsBuilder options = Forks.silent().include(benchmark.getName() + "." + method + "$");
        return quick ? options.forks(1) : options;
    }

    private static double score(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    }
}
