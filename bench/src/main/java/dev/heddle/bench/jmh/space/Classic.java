package dev.heddle.bench.jmh.space;

import dev.heddle.app.App;
import dev.heddle.bench.models.Flocking;
import dev.heddle.bench.models.Schelling;
import dev.heddle.bench.models.WolfSheep;
import dev.heddle.bench.models.mason.MasonFlocking;
import dev.heddle.bench.models.mason.MasonModel;
import dev.heddle.bench.models.mason.MasonSchelling;
import dev.heddle.bench.models.mason.MasonWolfSheep;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.TestUtils;

/** The models that run on both engines, at their large size. */
public enum Classic {
    SCHELLING,
    FLOCKING,
    WOLF_SHEEP;

    /** In standard errors of the difference. The seeds are fixed, so a pass does not depend on luck. */
    private static final double TOLERANCE = 4;

    private static final int SEEDS = 12;

    int steps() {
        return this == SCHELLING
                ? Schelling.Parameters.LARGE.steps()
                : this == FLOCKING ? Flocking.Parameters.LARGE.steps() : WolfSheep.Parameters.LARGE.steps();
    }

    App onHeddle(long seed) {
        App app = App.builder()
                .threads(1)
                .seed(seed)
                .addPlugin(
                        switch (this) {
                            case SCHELLING -> new Schelling(Schelling.Parameters.LARGE);
                            case FLOCKING -> new Flocking(Flocking.Parameters.LARGE);
                            case WOLF_SHEEP -> new WolfSheep(WolfSheep.Parameters.LARGE);
                        })
                .build();
        app.start();
        return app;
    }

    MasonModel onMason(long seed, boolean scansArray) {
        return switch (this) {
            case SCHELLING -> new MasonSchelling(Schelling.Parameters.LARGE, seed, scansArray);
            case FLOCKING -> new MasonFlocking(Flocking.Parameters.LARGE, seed);
            case WOLF_SHEEP -> new MasonWolfSheep(WolfSheep.Parameters.LARGE, seed);
        };
    }

    private double[] figuresOnHeddle(long seed) {
        try (App app = onHeddle(seed)) {
            app.step(steps());
            return figuresOf(
                    this == SCHELLING
                            ? Schelling.measure(app.world())
                            : this == FLOCKING ? Flocking.measure(app.world()) : WolfSheep.measure(app.world()));
        }
    }

    double[] figuresOnMason(long seed, boolean scansArray) {
        MasonModel model = onMason(seed, scansArray);
        model.run(steps());
        return figuresOf(model.measure());
    }

    private static double[] figuresOf(Record result) {
        if (result instanceof WolfSheep.Result animals) {
            return new double[] {animals.sheepLeft(), animals.wolvesLeft(), animals.grass()};
        }
        return new double[] {
            result instanceof Schelling.Result town ? town.happy() : ((Flocking.Result) result).alignment()
        };
    }

    /**
     * Throws {@link AssertionError} unless the means of Heddle's figures agree with another engine's over a dozen
     * seeds.
     */
    void requireSameStatistics(LongFunction<double[]> other) {
        List<double[]> ours =
                LongStream.rangeClosed(1, SEEDS).mapToObj(this::figuresOnHeddle).toList();
        List<double[]> theirs = LongStream.rangeClosed(1, SEEDS).mapToObj(other).toList();
        for (int figure = 0; figure < ours.get(0).length; figure++) {
            double[] one = column(ours, figure);
            double[] two = column(theirs, figure);
            if (!(Math.abs(TestUtils.t(one, two)) <= TOLERANCE)) {
                throw new AssertionError("Figure " + figure + " of " + this + " has the mean " + StatUtils.mean(one)
                        + " on Heddle, and " + StatUtils.mean(two) + " on its peer.");
            }
        }
    }

    private static double[] column(List<double[]> runs, int figure) {
        return runs.stream().mapToDouble(figures -> figures[figure]).toArray();
    }
}
