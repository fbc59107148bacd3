package dev.heddle.bench.footprint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bench.jmh.scale.Movers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeTest {
    private static final int MEGABYTE = 1 << 20;

    @Test
    void allocationIsCountedOnThisThreadAndOnOthers() {
        AtomicReference<byte[]> kept = new AtomicReference<>();
        Runnable allocate = () -> kept.set(new byte[MEGABYTE]);
        ExecutorService other = Executors.newSingleThreadExecutor();
        try {
            long bytes = AllocationProbe.bytesAllocatedBy(() -> {
                allocate.run();
                CompletableFuture.runAsync(allocate, other).join();
            });
            assertThat(bytes).isGreaterThanOrEqualTo(2L * MEGABYTE);
        } finally {
            other.shutdown();
        }
    }

    @Test
    void theFirstWorldIsSeenToDefineClasses() throws Exception {
        assertThat(ChildJvm.run(List.of(), ClassProbe.class, 1)[0]).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {HeapProbe.ONE_BY_ONE, HeapProbe.BY_BATCH})
    void theHeapIsSeenToHoldAtLeastTheFields(String spawning) throws Exception {
        assertThat(ChildJvm.run(List.of(), HeapProbe.class, 200_000, spawning)[0])
                .isGreaterThan(200_000L * Movers.FIELD_BYTES);
    }

    @Test
    void anIdleWorldIsSeenToHoldItsInbox() throws Exception {
        long small = ChildJvm.run(List.of(), IdleWorldProbe.class, 100, 64)[0];
        long large = ChildJvm.run(List.of(), IdleWorldProbe.class, 100, 65_536)[0];
        assertThat(small).isPositive();
        assertThat(large - small).isGreaterThan(100L * 65_536 * 3);
    }

    @Test
    void aFailedProbeIsNamedWithItsOutput() {
        assertThatThrownBy(() -> ChildJvm.run(List.of(), ClassProbe.class, "many"))
                .hasMessageContainingAll("ClassProbe failed", "\"many\"");
    }
}
