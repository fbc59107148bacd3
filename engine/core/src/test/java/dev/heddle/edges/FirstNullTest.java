package dev.heddle.edges;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** Compiled code ignores a type's null flags until its first null. That happens once, so each trial has new classes. */
class FirstNullTest {
    private static final int TRIALS = 60;

    /** Has two threads write the first nulls of a type in a warm loop, and counts the rows that did not keep theirs. */
    public static final class Trial implements LongSupplier {
        public record Inner(int value) {}

        public record Outer(Inner inner, int value) {}

        private boolean clears;

        @Override
        public long getAsLong() {
            App.Builder builder = App.builder().threads(2).alwaysParallel().addSystem(UPDATE, "write", system -> {
                Query all = system.query();
                Write<Outer> outer = all.write(Outer.class);
                return () -> all.parallelForEach(row -> {
                    double work = row.random().nextDouble();
                    for (int turn = 0; turn < 10; turn++) {
                        work = Math.sin(work);
                    }
                    outer.set(row, new Outer(clears ? null : new Inner(1), (int) (100 * work)));
                });
            });
            try (App app = builder.build()) {
                app.world().spawnBatch(4_000, number -> new Outer(new Inner(1), 0));
                for (int frame = 0; frame < 10; frame++) {
                    app.update();
                }
                clears = true;
                app.update();
                return valuesOf(app.world(), Outer.class).stream()
                        .filter(outer -> outer.inner() != null)
                        .count();
            }
        }
    }

    @Test
    void threadsThatWriteTheFirstNullsTogetherLoseNone() throws ReflectiveOperationException {
        for (int number = 0; number < TRIALS; number++) {
            Object trial = new Isolating(FirstNullTest.class)
                    .loadClass(Trial.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(((LongSupplier) trial).getAsLong())
                    .as("nulls lost in trial %d", number)
                    .isZero();
        }
    }
}
