package dev.heddle.inspector;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.profile.Figures;
import dev.heddle.profile.Plan;
import dev.heddle.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * The schedule with its measured costs. It runs the app's profiler only while a page shows them. Any thread may use it.
 */
final class Profiling {
    private static final long UNWATCHED_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final App app;

    /** Whether the profiler runs for the inspector, and not because the program has started it. */
    private final AtomicBoolean isOn = new AtomicBoolean();

    private volatile long watched;

    Profiling(App app) {
        this.app = app;
    }

    /** A job that lists the systems that are switched off. The plan is made here, since the first one takes a while. */
    Job switchedOff() {
        Plan plan = app.plan();
        List<String> systems = plan.stages().stream()
                .flatMap(stage -> plan.order(stage).stream())
                .toList();
        return world ->
                systems.stream().filter(system -> !world.isEnabled(system)).toList();
    }

    Map<String, Object> schedule(Object switchedOff) {
        watched = System.nanoTime();
        if (!app.profiler().isRunning()) {
            app.profiler().start();
            isOn.set(true);
        }
        Profile profile = app.profiler().profile();
        Plan plan = app.plan();
        return Map.of(
                "frames", profile.frames().runs(),
                "off", switchedOff,
                "stages",
                        plan.stages().stream()
                                .map(stage -> Map.of("name", stage.name(), "systems", systemsOf(plan, stage, profile)))
                                .toList());
    }

    private static List<?> systemsOf(Plan plan, Stage stage, Profile profile) {
        Map<String, List<Plan.Edge>> waits = plan.edges(stage).stream().collect(Collectors.groupingBy(Plan.Edge::then));
        return plan.order(stage).stream()
                .map(name -> {
                    Figures figures = profile.system(name);
                    return Map.of(
                            "name", name,
                            "runs", figures.runs(),
                            "nanos", figures.p50().toNanos(),
                            "nanosPerRow", figures.nanosPerRow(),
                            "bytesPerRow", figures.bytesPerRow().orElse(-1),
                            "waits",
                                    waits.getOrDefault(name, List.of()).stream()
                                            .map(edge -> Map.of("system", edge.first(), "reason", edge.reason()))
                                            .toList());
                })
                .toList();
    }

    boolean isOn() {
        return isOn.get();
    }

    void stopIfUnwatched() {
        if (isOn() && System.nanoTime() - watched > UNWATCHED_NANOS) {
            stop();
        }
    }

    void stop() {
        if (isOn.getAndSet(false)) {
            app.profiler().stop();
        }
    }
}
