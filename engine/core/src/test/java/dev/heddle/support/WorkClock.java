package dev.heddle.support;

import dev.heddle.Query;
import dev.heddle.SystemFactory;
import dev.heddle.app.App;
import dev.heddle.internal.frame.AppSettings;
import dev.heddle.profile.Profile;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A clock for the profiler that moves only when a test's code says that it has worked, so that measured times are
 * exact.
 */
public final class WorkClock {
    private final AtomicLong nanos = new AtomicLong();

    /** A builder of an app with one thread, whose profiler reads this clock. */
    public App.Builder builder() {
        return install(App.builder().threads(1).clock(() -> 0));
    }

    public App.Builder install(App.Builder builder) {
        try {
            Field field = App.Builder.class.getDeclaredField("settings");
            field.setAccessible(true);
            ((AppSettings) field.get(builder)).profilerClock = nanos::get;
            return builder;
        } catch (ReflectiveOperationException unexpected) {
            throw new LinkageError("The builder has no settings", unexpected);
        }
    }

    public void work(long micros) {
        nanos.addAndGet(micros * 1_000);
    }

    /** A system that works on its own thread, and declares that it writes some components. */
    public SystemFactory serial(long micros, Class<?>... written) {
        return system -> {
            Arrays.stream(written).forEach(system.query()::write);
            return () -> work(micros);
        };
    }

    /** A system that works on each entity with {@link Components.Health}, in a parallel loop. */
    public SystemFactory parallel(long microsPerRow) {
        return system -> {
            Query rows = system.query().with(Components.Health.class);
            return () -> rows.parallelForEach(row -> work(microsPerRow));
        };
    }

    /** Profiles some frames of an app, and closes it. */
    public static Profile profile(App app, int frames) {
        try (app) {
            app.profiler().start();
            for (int frame = 0; frame < frames; frame++) {
                app.update();
            }
            return app.profiler().profile();
        }
    }
}
