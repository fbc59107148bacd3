package dev.heddle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.profile.Plan;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;

/**
 * Random apps do on the engine just what they do on a sequential model of the manual. See {@link Tries} for longer
 * runs.
 */
class AppModelTest {
    private static final List<Integer> THREAD_COUNTS = List.of(1, 2, 3, 8);

    private final ForkJoinPool pool = new ForkJoinPool(7);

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
    void everyFrameEqualsTheModelsAndConflictingSystemsNeverOverlap(@ForAll("apps") AppSpec spec) {
        List<Outcome> expected = Stream.generate(new ModelApp(spec)::runFrame)
                .limit(spec.frames())
                .toList();
        Overlaps overlaps = new Overlaps(spec.systems());
        for (int threads : THREAD_COUNTS) {
            App.Builder builder = App.builder().threads(threads).pool(pool).alwaysParallel();
            try (EngineApp app = new EngineApp(spec, overlaps, builder)) {
                for (int frame = 0; frame < spec.frames(); frame++) {
                    // Measuring takes its own path through the flush.
                    if ((frame + threads) % 2 == 0) {
                        app.app().profiler().start();
                    } else {
                        app.app().profiler().stop();
                    }
                    assertThat(app.runFrame())
                            .as("frame %d on %d threads", frame, threads)
                            .isEqualTo(expected.get(frame));
                }
            }
        }
    }

    @Property
    @AddLifecycleHook(Tries.class)
    void everyEdgeOfThePlanHasAReason(@ForAll("apps") AppSpec spec) {
        try (EngineApp app = new EngineApp(spec, new Overlaps(spec.systems()), App.builder())) {
            Plan plan = app.app().plan();
            for (Stage stage : plan.stages()) {
                assertThat(plan.edges(stage)).noneMatch(edge -> edge.reason().isEmpty());
                assertThat(plan.orderedByRegistration(stage))
                        .allMatch(pair -> pair.reason().contains("write"));
            }
        }
    }
}
