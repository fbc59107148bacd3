package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.app.App;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateHashTest {
    record Score(int points) {}

    /** The numbers are the checksums that the first release computes for these files. */
    @ParameterizedTest
    @CsvSource({
        "version1.snapshot, 8857405860635284717",
        "version1.colony.started.snapshot, -8117388439755603376",
        "version1.colony.paused.snapshot, 6953395837982356322",
        "version1.colony.late.snapshot, 4245418951763190927"
    })
    void aReleasedSnapshotKeepsItsHash(String file, long hash) throws IOException {
        try (InputStream in = StateHashTest.class.getResourceAsStream("/dev/heddle/internal/format/" + file)) {
            assertThat(Snapshot.readFrom(in).stateHash()).isEqualTo(hash);
        }
    }

    @Test
    void itFollowsTheStateAndComesBackWithARestore() {
        try (App app = App.builder().threads(1).build()) {
            Entity entity = app.world().spawn(new Score(1));
            Snapshot before = Snapshot.take(app);
            app.world().insert(entity, new Score(2));
            assertThat(Snapshot.take(app).stateHash()).isNotEqualTo(before.stateHash());
            before.restoreInto(app);
            assertThat(Snapshot.take(app).stateHash()).isEqualTo(before.stateHash());
        }
    }
}
