package dev.heddle.bench.kotlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the manual says of Kotlin. */
class KotlinManualTest {
    @Test
    void theExampleMovesItsEntity() {
        assertThat(DriftKt.drift()).isEqualTo(new Position(1, 2));
    }

    @Test
    void aJvmRecordIsSplitIntoColumnsAndItAndAnEnumAreSaved() {
        try (App app = App.builder().build()) {
            Named named = new Named("scout", new Position(1, 2));
            Entity entity = app.world().spawn(named, Awake.TAG);
            Snapshot.take(app).restoreInto(app);

            assertThat(app.world().whyNotInColumns(Named.class)).isEmpty();
            assertThat(app.world().get(entity, Named.class)).isEqualTo(named);
            assertThat(app.world().has(entity, Awake.class)).isTrue();
        }
    }

    @Test
    void aPlainDataClassOrAnObjectIsKeptByReferenceAndNeedsACodec() {
        for (Object component : List.of(new Plain(1), Asleep.INSTANCE)) {
            try (App app = App.builder().build()) {
                Entity entity = app.world().spawn(component);

                assertThat((Object) app.world().get(entity, component.getClass()))
                        .isSameAs(component);
                assertThatIllegalStateException()
                        .isThrownBy(() -> Snapshot.take(app))
                        .withMessageContaining("odec");
            }
        }
    }
}
