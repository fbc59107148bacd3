package dev.heddle.support;

import static dev.heddle.Stage.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.SystemFactory;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.internal.storage.StorageAudit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Builds one test's apps. Closing it closes them all, and audits their storage. */
public final class Apps implements AutoCloseable {
    private final int threads;
    private final List<App> built = new ArrayList<>();
    private final Warnings warnings = Warnings.capture();

    public Apps(int threads) {
        this.threads = threads;
    }

    public int threads() {
        return threads;
    }

    /** The warnings that have been logged during this test. */
    public List<String> warnings() {
        return warnings.messages();
    }

    /** A builder that really uses this thread count, with a clock that stands still. Pass its app to {@link #adopt}. */
    public App.Builder builder() {
        return App.builder().threads(threads).alwaysParallel().clock(() -> 0);
    }

    /** Has an app closed and audited after the test. */
    public App adopt(App app) {
        built.add(app);
        return app;
    }

    /** Builds and adopts an app. */
    public App build(Plugin parts) {
        return adopt(builder().addPlugin(parts).build());
    }

    /** The world of an app with no systems. */
    public World emptyWorld() {
        return build(builder -> {}).world();
    }

    /** Runs one frame of a system named "subject" on an empty world. */
    public World run(SystemFactory subject) {
        return run(world -> {}, subject);
    }

    /**
     * Fills a world and runs one frame of a system named "subject". It checks that the body, and so its assertions,
     * ran.
     */
    public World run(Consumer<World> populate, SystemFactory subject) {
        AtomicBoolean finished = new AtomicBoolean();
        App app = build(builder -> builder.addSystem(UPDATE, "subject", system -> {
            Runnable body = subject.setUp(system);
            return () -> {
                body.run();
                finished.set(true);
            };
        }));
        populate.accept(app.world());
        app.update();
        assertThat(finished).as("the system ran to its end").isTrue();
        return app.world();
    }

    @Override
    public void close() {
        try (warnings) {
            for (App app : built) {
                app.close();
                if (!app.isClosed()) {
                    // The test left a host's frame open.
                    app.endFrame();
                }
                assertThat(app.isClosed()).as("the app closed").isTrue();
                StorageAudit.check(app.world());
            }
        }
    }
}
