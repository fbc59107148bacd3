package dev.heddle.bench.jmh.kotlin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.ordinary.Program;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KotlinWorkloadTest {
    private static final int FRAMES = 12;

    @ParameterizedTest
    @EnumSource
    void aKotlinProgramGivesTheAnswerOfItsTwinInJava(KotlinWorkload workload) throws ReflectiveOperationException {
        try (Program program = workload.start()) {
            IntStream.range(0, FRAMES).forEach(frame -> program.frame());
            workload.twin().check(program, FRAMES);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"At", "Speed", "Goal", "Checked"})
    void theCompilersChecksLeaveARecordItsColumns(String record) throws ClassNotFoundException {
        try (App app = App.builder().build()) {
            assertThat(app.world().whyNotInColumns(KotlinWorkload.kotlinClass(record)))
                    .isEmpty();
        }
    }
}
