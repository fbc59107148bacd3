package dev.heddle.examples.tutorial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import org.junit.jupiter.api.Test;

class CometsTest {
    @Test
    void oneAndTwoThreadsBurnOutTheSameComets() {
        try (App one = Comets.create(1);
                App two = Comets.create(2)) {
            Comets.run(one, 30);
            Comets.run(two, 30);
            assertThat(one.world().entityCount()).isEqualTo(49_500);
            assertThat(Snapshot.checksum(two.world())).isEqualTo(Snapshot.checksum(one.world()));
        }
    }
}
