package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.support.ChildJvm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** For a longer run, set the properties heddle.fuzz.rounds and heddle.fuzz.seed. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("heddle.fuzz.rounds", 2_000);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS) // The fuzzer ends itself if a round hangs.
    void mutatedFilesAreRefusedOrLoadSoundlyInASmallHeap() throws Exception {
        try (ChildJvm child = new ChildJvm(
                List.of("-Xmx32m", "-XX:+ExitOnOutOfMemoryError"),
                Fuzzer.class,
                Long.getLong("heddle.fuzz.seed", 1),
                ROUNDS)) {
            assertThat(child.finish()).contains(List.of(Fuzzer.Outcome.values()).toString());
        }
    }
}
