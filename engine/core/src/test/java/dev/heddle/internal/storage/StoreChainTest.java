package dev.heddle.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoreChainTest {
    @Test
    void aChainThatIsUsedOftenGetsGeneratedCodeOfItsOwn() {
        Storage storage = new Storage();
        Object[] components = {new Health(1), new Armour(2)};
        Table table = storage.tableOf(storage.spawn(IdAllocator.NONE, components, 0, components.length));
        StoreChain chain = new StoreChain(List.of(table.types), table, Table.NONE);

        chain.first.write(components, 0, 0);
        assertThat(chain.first.getClass().isHidden()).isFalse();
        for (int use = 0; use < 2_000; use++) {
            chain.first.write(components, 0, 0);
        }

        assertThat(chain.first.getClass().isHidden()).isTrue();
    }
}
