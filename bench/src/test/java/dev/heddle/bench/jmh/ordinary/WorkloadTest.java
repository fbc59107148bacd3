package dev.heddle.bench.jmh.ordinary;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
    private static final int FRAMES = 12;

    private static void check(Workload workload, Program started) {
        try (Program program = started) {
            IntStream.range(0, FRAMES).forEach(frame -> program.frame());
            workload.check(program, FRAMES);
        }
    }

    @ParameterizedTest
    @EnumSource
    void bothEnginesGiveTheRightAnswer(Workload workload) {
        check(workload, workload.onHeddle(2));
        check(workload, workload.onArtemis());
    }

    @ParameterizedTest
    @EnumSource
    void theCheckNoticesAWrongAnswer(Workload workload) {
        Program wrong = new Program() {
            @Override
            public void frame() {}

            @Override
            public double stateOf(int number) {
                return 0;
            }
        };
        assertThatThrownBy(() -> workload.check(wrong, FRAMES))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(workload.name());
    }
}
