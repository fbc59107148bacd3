package dev.heddle.bench.jmh.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.host.transform.SyncMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostedAppTest {
    @ParameterizedTest
    @CsvSource({"ONE_WAY, 10, 30", "TWO_WAY, 10, 30", "ONE_WAY, 0, 0", ", 10, 3000"})
    void theCheckPassesARightRunAndNoticesAStrayWriteOrNode(SyncMode mode, int moving, int writes) {
        HostedApp app = new HostedApp(1_000, moving, mode);
        for (int frame = 0; frame < 3; frame++) {
            app.runFrame();
        }

        app.close();
        assertThat(app.scene.writes).isEqualTo(writes);

        app.scene.writes++;
        assertThatThrownBy(app::close).hasMessageContaining("writes in 3 frames");
        app.scene.nodes.get(1).x = 5;
        assertThatThrownBy(app::close).hasMessageContaining("Node 1 is at 5.0");
    }
}
