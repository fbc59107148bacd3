package dev.heddle.bench.jmh.structure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

class StructureBenchmarksTest {
    private static final int FEW = 5;

    static Stream<Named<Method>> benchmarks() {
        return Stream.of(
                        SpawnBenchmark.class,
                        BatchSpawnBenchmark.class,
                        AddRemoveBenchmark.class,
                        LookupBenchmark.class)
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> method.isAnnotationPresent(Benchmark.class))
                .map(method -> named(method.getDeclaringClass().getSimpleName() + "." + method.getName(), method));
    }

    @ParameterizedTest
    @MethodSource("benchmarks")
    void passesItsAnswerCheckAfterTwoInvocations(Method benchmark) throws ReflectiveOperationException {
        Object owner = benchmark.getDeclaringClass().getConstructor().newInstance();
        Object state = benchmark.getParameterTypes()[0].getConstructor().newInstance();
        for (Method method : state.getClass().getMethods()) {
            if (method.isAnnotationPresent(Setup.class)) {
                method.invoke(state);
            }
        }
        for (int invocation = 0; invocation < 2; invocation++) {
            benchmark.invoke(owner, state);
            tearDown(state, Level.Invocation);
        }
        tearDown(state, Level.Trial);
    }

    private static void tearDown(Object state, Level level) throws ReflectiveOperationException {
        for (Method method : state.getClass().getMethods()) {
            TearDown tearDown = method.getAnnotation(TearDown.class);
            if (tearDown != null && tearDown.value() == level) {
                method.invoke(state);
            }
        }
    }

    @Test
    void aChangeThatMissesAnEntityFailsTheCheck() {
        assertCheckFails(Change::undo, numbers -> numbers.skip(1), "4 entities match after the change, not 5");
    }

    @Test
    void aChangeThatLosesValuesFailsTheCheck() {
        assertCheckFails(Change::undo, numbers -> numbers.map(number -> 0), "wrong values after the change");
    }

    @Test
    void aChangeThatIsNotUndoneFailsTheCheck() {
        assertCheckFails(change -> {}, numbers -> numbers, "5 entities match after the timed runs, not 0");
    }

    private static void assertCheckFails(Consumer<Change> undo, UnaryOperator<LongStream> damage, String message) {
        ChangeState state = new ChangeState(FEW, count -> new FaultyChange(new ArtemisSpawn(count), undo, damage)) {};
        state.setUp();
        state.applyAndUndo();

        assertThatThrownBy(state::checkAnswer)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    private record FaultyChange(Change sound, Consumer<Change> undoing, UnaryOperator<LongStream> damage)
            implements Change {
        @Override
        public void apply() {
            sound.apply();
        }

        @Override
        public void undo() {
            undoing.accept(sound);
        }

        @Override
        public LongStream matches() {
            return damage.apply(sound.matches());
        }
    }

    @Test
    void aLookupThatFindsTheWrongEntityFailsTheCheck() {
        LookupState state = new ArtemisLookup() {
            @Override
            void populate(IntStream order) {
                super.populate(order.map(number -> Math.max(number, 1)));
            }
        };
        state.setUp();
        state.lookUpAll();

        assertThatThrownBy(state::checkAnswer)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("The sum is");
    }
}
