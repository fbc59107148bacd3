package dev.heddle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.profile.Plan;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/**
 * Random apps do on the engine just what they do on a sequential model of the manual. See {@link Tries} for longer
 * runs.
 *
 * <p>An {@link AppSpec} is an app as data. Its {@link Script}s run on both sides through {@link Handles}, and after
 * each frame the two {@link Outcome}s must be equal. To add a feature:
 *
 * <ol>
 *   <li>describe it as a {@link Kind}, a {@link Command.Verb} or a part of the spec, and let a generator choose it;
 *   <li>pass it to the engine in an {@code Engine} class;
 *   <li>state the manual's rule for it in a {@code Model} class;
 *   <li>name it as a {@link Feature}, so that the test fails if no app exercises it.
 * </ol>
 */
class AppModelTest {
    private static final List<Integer> THREAD_COUNTS = List.of(1, 2, 3, 8, 64);

    private final ForkJoinPool pool = new ForkJoinPool(63);

    @AfterProperty
    void stopThePool() {
        pool.shutdown();
    }

    @Provide
    Arbitrary<AppSpec> apps() {
        return Arbitraries.randomValue(random -> new AppGenerator(random.nextLong()).app());
    }

    @Property
    @AddLifecycleHook(Tries.class)
    @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
    void everyFrameEqualsTheModelsAndConflictingSystemsNeverOverlap(@ForAll("apps") AppSpec spec) throws IOException {
        Set<Feature> met = EnumSet.noneOf(Feature.class);
        List<Outcome> expected =
                spec.frames().stream().map(new ModelApp(spec, met)::runFrame).toList();
        requireEveryFeatureInSomeApp(met);
        Overlaps overlaps = new Overlaps(spec);
        for (int threads : THREAD_COUNTS) {
            Supplier<App.Builder> builders =
                    () -> App.builder().threads(threads).pool(pool).alwaysParallel();
            try (EngineApp app = new EngineApp(spec, overlaps, builders)) {
                for (int frame = 0; frame < expected.size(); frame++) {
                    if (frame == spec.framesBeforeRestore()) {
                        app.moveToAFreshApp();
                    }
                    // Measuring takes its own path through the flush.
                    if ((frame + threads) % 2 == 0) {
                        app.app().profiler().start();
                    } else {
                        app.app().profiler().stop();
                    }
                    assertThat(app.runFrame(spec.frames().get(frame)))
                            .as("frame %d on %d threads", frame, threads)
                            .isEqualTo(expected.get(frame));
                }
            }
        }
    }

    /** The counts are checked after the last try. */
    private static void requireEveryFeatureInSomeApp(Set<Feature> metInThisOne) {
        for (Feature feature : Feature.values()) {
            Statistics.label(feature.name())
                    .collect(metInThisOne.contains(feature))
                    .coverage(apps -> apps.check(true).count(count -> count > 0));
        }
    }

    @Property
    @AddLifecycleHook(Tries.class)
    void everyEdgeOfThePlanHasAReason(@ForAll("apps") AppSpec spec) {
        try (EngineApp app = new EngineApp(spec, new Overlaps(spec), App::builder)) {
            Plan plan = app.app().plan();
            for (Stage stage : plan.stages()) {
                assertThat(plan.edges(stage)).noneMatch(edge -> edge.reason().isEmpty());
                assertThat(plan.orderedByRegistration(stage))
                        .allMatch(pair ->
                                pair.reason().contains("write") || pair.reason().contains("exclusive"));
            }
        }
    }
}
