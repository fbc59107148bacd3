package dev.heddle.bench.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The engine allocates nothing for each row of the ordinary workloads. What is left are objects that a program makes
 * itself: those that it hands to commands, and on JDK 17 a vector that it chooses in a branch or wraps in a new record.
 * The JVM waits for its compiler, which is the hardest case and makes the figures repeat.
 */
class WorkloadAllocationTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # Workload, and the most bytes for each entity on JDK 17 and on JDK 25
            VECTORS,            56, 0
            VECTORS_IN_BATCHES,  0, 0
            FOR_LOOP,           24, 0
            CHASE,              24, 0
            HITS,                0, 0
            HITS_ADDRESSED,      0, 0
            STUNS,               2, 2
            STUNS_SPARSE,        2, 2
            BULLETS,            13, 13
            KOTLIN_VECTORS,     32, 0
            KOTLIN_FOR_LOOP,    24, 0
            KOTLIN_FOR_EACH,    24, 0
            KOTLIN_CHASE,       24, 0
            """)
    void aWarmFrameAllocatesOnlyWhatTheProgramKeepsOrTheJdkCannotRemove(String workload, long on17, long on25)
            throws Exception {
        long bytes = ChildJvm.run(List.of("-Xmx256m", "-Xbatch"), WorkloadProbe.class, workload)[0];

        assertThat(bytes).isLessThanOrEqualTo(Runtime.version().feature() < 25 ? on17 : on25);
    }

    @Test
    void aWarmSearchAllocatesNothing() throws Exception {
        assertThat(ChildJvm.run(List.of("-Xmx256m", "-Xbatch"), SearchProbe.class)[0])
                .isZero();
    }
}
