package dev.heddle.bench.jmh.features;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicationBenchmarkTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deltasTakeUnderAFifthOfTheBytes(boolean inOneSpot) {
        assertThat(5 * bytesOf(new ReplicationBenchmark.Deltas(), inOneSpot))
                .isLessThan(bytesOf(new ReplicationBenchmark.Whole(), inOneSpot));
    }

    private static long bytesOf(ReplicationBenchmark.Server server, boolean inOneSpot) {
        server.inOneSpot = inOneSpot;
        server.setUp();
        long bytes = LongStream.range(0, 11)
                .map(frame -> server.frame() * Long.signum(frame))
                .sum();
        server.checkAnswer();
        return bytes;
    }
}
