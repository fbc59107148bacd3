package dev.heddle.internal.storage;

import static dev.heddle.support.Refusals.assertIllegalState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.support.Components.Health;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdAllocatorTest {
    private static long id(long generation, int slot) {
        return generation << Integer.SIZE | slot;
    }

    @Test
    void aReleasedSlotReturnsUnderTheNextGeneration() {
        IdAllocator ids = new IdAllocator(4);
        long first = ids.reserve();
        ids.release(first);
        assertThat(List.of(first, ids.reserve(), ids.reserve())).containsExactly(id(1, 0), id(2, 0), id(1, 1));
    }

    @Test
    void aSlotRetiresAfterItsLastGeneration() {
        IdAllocator ids = new IdAllocator(2);
        ids.reserve();
        ids.release(id(0xFFFF_FFFEL, 0));
        long last = ids.reserve();
        ids.release(last);
        assertThat(last).isEqualTo(id(0xFFFF_FFFFL, 0));
        assertThat(ids.reserve()).isEqualTo(id(1, 1));
        assertIllegalState(ids::reserve, "at most 2");
    }

    @Test
    void anEntityOfTheLastGenerationLivesAndDiesLikeAnyOther() {
        Storage storage = new Storage();
        storage.ids.reserve();
        storage.ids.release(id(0xFFFF_FFFEL, 0));
        long last = storage.spawn(IdAllocator.NONE, new Object[] {new Health(1)}, 0, 1);
        StorageAudit.check(storage);
        assertThat(storage.despawn(last)).isTrue();
        assertThat(storage.spawn(IdAllocator.NONE, new Object[0], 0, 0)).isEqualTo(id(1, 1));
        assertThat(storage.tableOf(last)).isNull();
    }

    @Test
    void theAuditNoticesALiveSlotAmongTheFreeOnes() {
        Storage storage = new Storage();
        storage.ids.release(storage.spawn(IdAllocator.NONE, new Object[0], 0, 0));
        assertThatThrownBy(() -> StorageAudit.check(storage)).hasMessageContaining("slot is in use");
    }
}
