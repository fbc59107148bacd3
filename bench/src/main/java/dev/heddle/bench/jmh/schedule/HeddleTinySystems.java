package dev.heddle.bench.jmh.schedule;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.Profiled;
import dev.heddle.profile.Profiler;
import java.time.Duration;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Setup;

/** Heddle with its default number of threads. */
@SuppressWarnings("NullAway.Init")
public class HeddleTinySystems extends TinySystemsState implements Profiled {
    /** The baseline, in which nothing can be spent on sharing the work out. */
    public static class OneThread extends HeddleTinySystems {
        @Override
        App.Builder builder() {
            return App.builder().threads(1);
        }
    }

    private final Cells cells = new Cells(SYSTEMS);
    private App app;

    /** The app, for another benchmark to drive. */
    public static Profiled start(int threads) {
        HeddleTinySystems systems = new HeddleTinySystems();
        systems.build(App.builder().threads(threads));
        return systems;
    }

    App.Builder builder() {
        return App.builder();
    }

    @Setup
    public void setUp() {
        build(builder());
    }

    private void build(App.Builder builder) {
        OtherSystems.run();
        IntStream.range(0, SYSTEMS)
                .forEach(cell ->
                        builder.addSystem(Stage.UPDATE, "count " + cell, system -> cells.increment(system, cell)));
        app = builder.build();
        cells.spawn(app.world());
    }

    @Override
    public Profiler profiler() {
        return app.profiler();
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    long[] finish() {
        app.close();
        return cells.values(app.world());
    }
}
