package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Runs {@link Drift} with 10,000 entities, with a default recording and without. An operation is one frame, so the
 * difference is what the recording adds.
 */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class RecordingBenchmark extends Defaults {
    private static final int ENTITIES = 10_000;

    @State(Scope.Thread)
    public static class Plain {
        App app;

        @Setup
        public void build() {
            app = newApp();
        }
    }

    @State(Scope.Thread)
    public static class Recorded {
        App app;
        Path folder;
        Path log;
        Recording recording;

        @Setup
        public void start() throws IOException {
            app = newApp();
            folder = Files.createTempDirectory("heddle");
            log = folder.resolve("drift.log");
            recording = Recording.start(app, log);
        }

        @TearDown
        public void check() throws IOException {
            recording.close();
            try (App other = newApp();
                    Replay replay = Replay.open(other, log)) {
                if (!replay.runToEnd()) {
                    throw new AssertionError("The log does not replay.");
                }
            } finally {
                Files.delete(log);
                Files.delete(folder);
            }
        }
    }

    private static App newApp() {
        return App.builder().threads(1).addPlugin(new Drift(ENTITIES)).build();
    }

    @Benchmark
    public void plain(Plain state) {
        state.app.advance(Drift.FRAME);
    }

    @Benchmark
    public void recorded(Recorded state) {
        state.app.advance(Drift.FRAME);
    }
}
