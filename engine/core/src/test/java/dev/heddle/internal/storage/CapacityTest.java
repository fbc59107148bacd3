package dev.heddle.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CapacityTest {
    @Test
    void aTableHasRoomForItsRowsAndALargeOneSparesAtMostAQuarter() {
        for (int rows = 1; rows > 0 && rows <= IdAllocator.MAX_SLOTS; rows = Capacity.ofTable(rows) + 1) {
            int capacity = Capacity.ofTable(rows);
            assertThat(capacity).isGreaterThanOrEqualTo(rows);
            assertThat(Capacity.ofTable(capacity)).isEqualTo(capacity);
            if (rows > 200_000) {
                assertThat(capacity).isBetween((int) (1.1 * rows), (int) (1.26 * rows));
            }
        }
    }
}
