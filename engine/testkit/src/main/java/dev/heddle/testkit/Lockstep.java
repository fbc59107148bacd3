package dev.heddle.testkit;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several runs of one app that advance frame by frame together, so that only one frame's states are ever kept. */
final class Lockstep implements AutoCloseable {
    private static final class Run {
        final String description;
        final Consumer<App.Builder> settings;
        final List<StageState> states = new ArrayList<>();

        @Nullable
        TestApp test;

        Run(String description, Consumer<App.Builder> settings) {
            this.description = description;
            this.settings = settings;
        }
    }

    private final Plugin setUp;
    private final Run reference = new Run("on one thread", builder -> builder.threads(1));
    private final List<Run> others = new ArrayList<>();

    Lockstep(Plugin setUp) {
        this.setUp = setUp;
    }

    void add(String description, Consumer<App.Builder> settings) {
        others.add(new Run(description, settings));
    }

    void compare(int frames, ObjIntConsumer<App> input) {
        for (int frame = 0; frame <= frames; frame++) {
            advance(reference, frame, input);
            int earliest = Integer.MAX_VALUE;
            String report = "";
            for (Run run : others) {
                advance(run, frame, input);
                int at = firstMismatch(run.states);
                if (at < earliest) {
                    earliest = at;
                    report = describe(run, frame, at);
                }
                run.states.clear();
            }
            if (!report.isEmpty()) {
                throw new AssertionError(report);
            }
            reference.states.clear();
        }
    }

    private void advance(Run run, int frame, ObjIntConsumer<App> input) {
        try {
            startOrAdvance(run, frame, input);
        } catch (RuntimeException | Error failure) {
            failure.addSuppressed(new AssertionError("Thrown in the run " + run.description));
            throw failure;
        }
    }

    private void startOrAdvance(Run run, int frame, ObjIntConsumer<App> input) {
        if (run.test == null) {
            run.test = TestApp.start(
                    setUp,
                    builder -> run.settings.accept(builder.afterEachStage(
                            (stage, world) -> run.states.add(new StageState(stage, Snapshot.checksumParts(world))))));
        } else if (!run.test.app().isClosed()) {
            run.test.advanceAfter(input, frame);
        }
    }

    private int firstMismatch(List<StageState> states) {
        int at = Arrays.mismatch(states.toArray(), reference.states.toArray());
        return at < 0 ? Integer.MAX_VALUE : at;
    }

    private String describe(Run run, int frame, int at) {
        boolean bothRan = at < run.states.size() && at < reference.states.size();
        Stage stage =
                (at < reference.states.size() ? reference : run).states.get(at).stage();
        String difference = bothRan
                ? run.states.get(at).differenceFrom(reference.states.get(at))
                : "only one of them ran that stage";
        return "The run " + run.description + " differs from the run " + reference.description + " in frame " + frame
                + ", after " + stage + ": " + difference + ". Look in that stage for state that systems share without"
                + " declaring it, a change through a read handle, hash order, or a clock or unseeded random numbers.";
    }

    /** Closes every run, even if one of them throws. */
    @Override
    public void close() {
        List<Throwable> failures = new ArrayList<>();
        for (Run run : Stream.concat(Stream.of(reference), others.stream()).toList()) {
            try {
                if (run.test != null) {
                    run.test.close();
                }
            } catch (RuntimeException | Error failure) {
                failures.add(failure);
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError("The app failed while closing: " + failures.get(0), failures.get(0));
        }
    }
}
