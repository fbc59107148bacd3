package dev.heddle.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Launches sample tests, which the build itself skips because they are nested classes. */
class HeddleExtensionTest {
    private static final List<App> apps = new ArrayList<>();
    private static Plugin setUp = app -> {};

    static class Sample {
        @RegisterExtension
        static final HeddleExtension HEDDLE = new HeddleExtension(app -> setUp.addTo(app));

        @BeforeEach
        void populate(TestApp test) {
            apps.add(test.app());
            test.world().spawn();
        }

        @RepeatedTest(2)
        void advances(TestApp test) {
            assertThat(test.world().entityCount()).isOne();
            test.advance();
        }

        @AfterEach
        void stillHasTheSameOpenApp(TestApp test) {
            assertThat(apps).endsWith(test.app());
            assertThat(test.app().isClosed()).isFalse();
        }
    }

    static class SampleWithConstructor {
        @RegisterExtension
        static final HeddleExtension HEDDLE = new HeddleExtension(app -> {});

        SampleWithConstructor(TestApp test) {
            apps.add(test.app());
        }

        @Test
        void neverRuns() {}
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void eachTestGetsANewAppThatIsClosedAfterItPasses(int threads) {
        assertThat(failuresOf(Sample.class, new Counting(threads))).isEmpty();
        assertThat(apps).hasSize(2).doesNotHaveDuplicates().allMatch(App::isClosed);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aTestThatFailsByItselfHasItsAppClosed(int threads) {
        Plugin crowded = app -> app.threads(threads)
                .afterEachStage((stage, world) -> world.spawn())
                .addSystem(Stage.STARTUP, "idle", system -> () -> {});

        assertThat(failuresOf(Sample.class, crowded)).hasSize(2).hasOnlyElementsOfType(AssertionError.class);
        assertThat(apps).hasSize(2).allMatch(App::isClosed);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aFailingSystemFailsTheTestWithItsOwnErrorAndTheAppIsClosed(int threads) {
        assertThat(failuresOf(Sample.class, failingIn(Stage.UPDATE, threads)))
                .extracting(Throwable::getMessage)
                .containsExactly("planted", "planted");
        assertThat(apps).hasSize(2).allMatch(App::isClosed);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aFailingStartupFailsTheTestWithItsOwnError(int threads) {
        assertThat(failuresOf(Sample.class, failingIn(Stage.STARTUP, threads)))
                .extracting(Throwable::getMessage)
                .containsExactly("planted", "planted");
    }

    @Test
    void refusesAConstructorParameterAndSaysWhereItBelongs() {
        assertThat(failuresOf(SampleWithConstructor.class, app -> {}))
                .extracting(Throwable::getMessage)
                .singleElement()
                .asString()
                .contains("belongs to one test", "@BeforeEach");
    }

    private static Plugin failingIn(Stage stage, int threads) {
        return app -> app.threads(threads).addSystem(stage, "fail", system -> () -> {
            throw new AssertionError("planted");
        });
    }

    private static List<Throwable> failuresOf(Class<?> sample, Plugin plugin) {
        apps.clear();
        setUp = plugin;
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(sample))
                                .build(),
                        listener);
        return listener.getSummary().getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
    }
}
