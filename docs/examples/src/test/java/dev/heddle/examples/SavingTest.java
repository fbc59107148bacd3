package dev.heddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingTest {
    private record Hp(int hp) {}

    @TempDir
    Path folder;

    private static App game() {
        return App.builder()
                .addPlugin(Saving::addRules)
                .addSystem(Stage.UPDATE, "waves", Saving::waves)
                .build();
    }

    @Test
    void bothAppsGoOnFromTheSnapshot() throws IOException {
        try (App app = game();
                App other = game();
                Socket unconnected = new Socket()) {
            Saving.Deck deck = new Saving.Deck();
            deck.cards.add("ace");
            app.world().insertResource(deck);
            app.world().insertResource(unconnected);
            app.update();

            Saving.checkpoint(app, other, folder.resolve("game.snapshot"));
            app.update();
            other.update();

            assertThat(other.world().entityCount()).isEqualTo(2);
            assertThat(other.world().resource(Saving.Deck.class).cards).containsExactly("ace");
            assertThat(app.world().resource(Socket.class)).isSameAs(unconnected);
            assertThat(Snapshot.checksum(other.world())).isEqualTo(Snapshot.checksum(app.world()));
        }
    }

    @Test
    void anEarlierVersionIsMigrated() {
        try (App earlier = App.builder().build();
                App later = App.builder()
                        .addPlugin(app -> Saving.addMigrations(app, Hp.class.getName()))
                        .build()) {
            Entity hero = earlier.world().spawn(new Hp(7));

            assertThat(Snapshot.take(earlier).restoreInto(later))
                    .singleElement()
                    .asString()
                    .contains("'shield'", "default 0");
            assertThat(later.world().get(hero, Saving.Life.class)).isEqualTo(new Saving.Life(7, 0));
        }
    }

    @Test
    void aReplayAgrees() throws IOException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        try (App app = game();
                App other = game()) {
            Saving.record(app, folder.resolve("game.log"), 3, out);
            Saving.replay(other, folder.resolve("game.log"), out);
        }

        assertThat(printed.toString(UTF_8)).startsWith("The replay has reached frame 3, and agreed with 3 checksums");
    }
}
