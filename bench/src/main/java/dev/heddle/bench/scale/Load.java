package dev.heddle.bench.scale;

import dev.heddle.app.App;
import dev.heddle.profile.Profiler;
import dev.heddle.snapshot.Snapshot;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A running workload. After the same number of frames, its checksum is the same at any thread count. */
public record Load(Runnable frame, LongSupplier checksum, Profiler profiler, Runnable end) implements AutoCloseable {
    static Load of(App app) {
        return of(app, () -> Snapshot.checksum(app.world()));
    }

    static Load of(App app, LongSupplier checksum) {
        return new Load(() -> app.advance(Duration.ZERO), checksum, app.profiler(), app::close);
    }

    void run(int frames) {
        for (int count = 0; count < frames; count++) {
            frame.run();
        }
    }

    @Override
    public void close() {
        end.run();
    }
}
