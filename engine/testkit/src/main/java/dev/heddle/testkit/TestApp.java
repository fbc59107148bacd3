package dev.heddle.testkit;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * An app that runs only when a test advances it, on a clock that only those calls move. Use it from one thread at a
 * time.
 *
 * <p>If a system, condition, observer or command stops the app, the advancing method throws the original error, from
 * whichever thread it came, with a note of where attached as a suppressed exception. A checked one stays wrapped in its
 * {@link SystemFailure}. It throws {@link IllegalStateException} if the app is closed, has failed or is being driven.
 */
public final class TestApp implements AutoCloseable {
    private final App app;
    private long nanoTime;

    /** The last that were seen, since an app goes on with those if the resource is removed. */
    private TimeSettings settings;

    private TestApp(Plugin setUp, Consumer<App.Builder> overrides) {
        App.Builder builder = App.builder().alwaysParallel().addPlugin(setUp).clock(() -> nanoTime);
        overrides.accept(builder);
        app = builder.build();
        settings = app.world().resource(TimeSettings.class);
    }

    /**
     * Builds an app with a set-up function, which may be the application's own, and runs its startup but no frame. It
     * throws whatever {@code build()} or a startup system does.
     */
    public static TestApp start(Plugin setUp) {
        return start(setUp, builder -> {});
    }

    static TestApp start(Plugin setUp, Consumer<App.Builder> overrides) {
        TestApp test = new TestApp(setUp, overrides);
        try {
            unwrapping(test.app::start);
        } catch (Throwable failure) {
            test.app.close();
            throw failure;
        }
        return test;
    }

    /** The app itself. */
    public App app() {
        return app;
    }

    /** The app's world, which a test may read and change between frames. */
    public World world() {
        return app.world();
    }

    /** Runs one frame with exactly one step, both as long as the fixed step. Returns 1, or 0 if the app is paused. */
    public int advance() {
        settings = world().findResource(TimeSettings.class).orElse(settings);
        return advance(settings.fixedStep(), 1, settings.fixedStep());
    }

    /**
     * Calls {@link #advance()} a number of times.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public void advanceFrames(int frames) {
        for (int frame = requireNotNegative("frames", frames); frame > 0; frame--) {
            advance();
        }
    }

    /** Runs one frame with this real delta, and returns how many steps the app's own accumulator took. */
    public int advance(Duration delta) {
        return runFrame(delta, () -> app.advance(delta));
    }

    /**
     * Runs one frame with this real delta and these steps, as a host would. Returns how many of them ran the fixed
     * stages.
     *
     * @throws IllegalArgumentException if the number of steps is negative
     */
    public int advance(Duration delta, int steps, Duration step) {
        requireNotNegative("steps", steps);
        requireNonNull(step, "The step is null.");
        return runFrame(delta, () -> {
            app.beginFrame(delta);
            for (int done = 0; done < steps; done++) {
                app.runFixedStep(step);
            }
            app.endFrame();
        });
    }

    /** Input can set off observers, whose errors are reported as a frame's are. */
    void advanceAfter(ObjIntConsumer<App> input, int frame) {
        unwrapping(() -> input.accept(app, frame));
        if (!app.isClosed()) {
            advance();
        }
    }

    private int runFrame(Duration delta, Runnable frame) {
        Time time = world().resource(Time.class);
        long stepsBefore = time.steps();
        nanoTime += Math.max(0, TimeUnit.NANOSECONDS.convert(delta));
        unwrapping(frame);
        return (int) (time.steps() - stepsBefore);
    }

    /** Closes the app. It throws the original error if the app's last work fails. */
    @Override
    public void close() {
        unwrapping(app::close);
    }

    static int requireNotNegative(String name, int count) {
        if (count < 0) {
            throw new IllegalArgumentException(name + " is " + count + "; give 0 or more.");
        }
        return count;
    }

    private static void unwrapping(Runnable driving) {
        try {
            driving.run();
        } catch (SystemFailure failure) {
            Throwable original = requireNonNull(failure.getCause());
            original.addSuppressed(new Where(failure));
            Arrays.stream(failure.getSuppressed()).forEach(original::addSuppressed);
            if (original instanceof Error error) {
                throw error;
            }
            throw original instanceof RuntimeException unchecked ? unchecked : failure;
        }
    }

    /** Stands in for the failure itself, which would make the chain of causes a cycle. */
    private static final class Where extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Where(SystemFailure failure) {
            super("Thrown by '" + failure.system() + "' in " + failure.stage() + " of frame " + failure.frame());
        }
    }
}
