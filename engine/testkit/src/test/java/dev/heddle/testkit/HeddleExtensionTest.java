package dev.heddle.testkit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Launches sample tests, which the build itself skips because they are nested classes. */
class HeddleExtensionTest {
    private static final List<App> apps = new CopyOnWriteArrayList<>();
    private static final List<String> started = new CopyOnWriteArrayList<>();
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

    record Origin(String name) {}

    private static HeddleExtension named(String name) {
        return new HeddleExtension(app -> {
            started.add(name);
            app.threads(1).addResource(new Origin(name));
        });
    }

    private static void assertOrigin(TestApp test, String name) {
        apps.add(test.app());
        assertThat(test.world().resource(Origin.class).name()).isEqualTo(name);
    }

    /** Its extension is in an instance field, and those of its nested classes are in both kinds of field. */
    static class Nesting {
        @RegisterExtension
        final HeddleExtension heddle = named("outer");

        @BeforeEach
        void populate(TestApp test) {
            test.world().spawn();
        }

        @Test
        void hasItsOwn(TestApp test) {
            assertOrigin(test, "outer");
        }

        @AfterEach
        void hasTheAppThatTheTestHad(TestApp test) {
            assertThat(apps).contains(test.app());
            assertThat(test.world().entityCount()).isOne();
        }

        @Nested
        class WithNone {
            @Test
            void hasTheOuter(TestApp test) {
                assertOrigin(test, "outer");
            }
        }

        @Nested
        class Middle {
            @RegisterExtension
            static final HeddleExtension HEDDLE = named("middle");

            @Test
            void hasItsOwn(TestApp test) {
                assertOrigin(test, "middle");
            }

            @Nested
            class WithNone {
                @Test
                void hasTheNearest(TestApp test) {
                    assertOrigin(test, "middle");
                }
            }

            @Nested
            class Inner {
                @RegisterExtension
                final HeddleExtension inner = named("inner");

                @RepeatedTest(2)
                void hasItsOwn(TestApp test) {
                    assertOrigin(test, "inner");
                }
            }
        }
    }

    static class OnlyNested {
        @Test
        void needsNoApp() {}

        @Nested
        class Inner {
            @RegisterExtension
            static final HeddleExtension HEDDLE = named("inner");

            @Test
            void hasItsOwn(TestApp test) {
                assertOrigin(test, "inner");
            }
        }
    }

    abstract static class Base {
        @RegisterExtension
        final HeddleExtension inherited = named("base");
    }

    static class Derived extends Base {
        @RegisterExtension
        static final HeddleExtension HEDDLE = named("derived");

        @Test
        void hasItsOwn(TestApp test) {
            assertOrigin(test, "derived");
        }
    }

    static class Rivals {
        @RegisterExtension
        static final HeddleExtension CLIENT = named("client");

        @RegisterExtension
        final HeddleExtension server = named("server");

        @Test
        void cannotChoose(TestApp test) {
            apps.add(test.app());
        }

        @Nested
        class Inner {
            @RegisterExtension
            static final HeddleExtension HEDDLE = named("inner");

            @Test
            void replacesBoth(TestApp test) {
                assertOrigin(test, "inner");
            }
        }
    }

    /** Each test waits for the other, so both apps are open at once. */
    static class Overlapping {
        private static final CyclicBarrier BOTH = new CyclicBarrier(2);

        @RegisterExtension
        static final HeddleExtension HEDDLE = named("outer");

        @Nested
        class Inner {
            @RegisterExtension
            static final HeddleExtension HEDDLE = named("inner");

            @RepeatedTest(2)
            @Execution(ExecutionMode.CONCURRENT)
            void hasItsOwn(TestApp test) throws Exception {
                test.world().spawn();
                BOTH.await(30, SECONDS);
                assertOrigin(test, "inner");
                assertThat(test.world().entityCount()).isOne();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"per_method, false", "per_class, false", "per_method, true", "per_class, true"})
    void theNearestExtensionAloneGivesANestedTestItsApp(String lifecycle, boolean parallel) {
        assertThat(failuresOf(Nesting.class, settings(lifecycle, parallel))).isEmpty();
        assertThat(started).containsExactlyInAnyOrder("outer", "outer", "middle", "middle", "inner", "inner");
        assertThat(apps).hasSize(6).doesNotHaveDuplicates().allMatch(App::isClosed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"per_method", "per_class"})
    void testsThatRunAtOnceHaveAnAppEach(String lifecycle) {
        assertThat(failuresOf(Overlapping.class, settings(lifecycle, true))).isEmpty();
        assertThat(apps).hasSize(2).doesNotHaveDuplicates().allMatch(App::isClosed);
    }

    @Test
    void aNestedClassesExtensionDoesNotReachTheClassAroundIt() {
        assertThat(failuresOf(OnlyNested.class, Map.of())).isEmpty();
        assertThat(started).containsExactly("inner");
    }

    @Test
    void aSubclassesExtensionReplacesItsSuperclasses() {
        assertThat(failuresOf(Derived.class, Map.of())).isEmpty();
        assertThat(started).containsExactly("derived");
    }

    @Test
    void twoExtensionsInOneClassAreRefusedByNameUnlessANearerOneReplacesThem() {
        assertThat(failuresOf(Rivals.class, Map.of()))
                .extracting(Throwable::getMessage)
                .singleElement()
                .asString()
                .contains("Rivals.CLIENT", "Rivals.server", "@Nested", "TestApp.start");
        assertThat(apps).singleElement().matches(App::isClosed);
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
        setUp = plugin;
        return failuresOf(sample, Map.of());
    }

    private static Map<String, String> settings(String lifecycle, boolean parallel) {
        return Map.of(
                "junit.jupiter.testinstance.lifecycle.default", lifecycle,
                "junit.jupiter.execution.parallel.enabled", String.valueOf(parallel),
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "4");
    }

    private static List<Throwable> failuresOf(Class<?> sample, Map<String, String> settings) {
        apps.clear();
        started.clear();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(sample))
                                .configurationParameters(settings)
                                .build(),
                        listener);
        return listener.getSummary().getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
    }
}
