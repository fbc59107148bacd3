package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.cluster.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChatTest {
    @Test
    void theRoomRemembersItsLinesThroughARestart(@TempDir Path folder) throws Exception {
        for (int start = 1; start <= 2; start++) {
            try (Node node = Chat.node().folder(folder).start()) {
                CompletableFuture<Chat.Say> heard = new CompletableFuture<>();

                assertThat(Chat.greet(node, heard::complete).count()).isEqualTo(start);
                assertThat(heard.get().text()).isEqualTo("Hello");
            }
        }
    }

    @Test
    void aNodeWithSeedsRefusesAnEmbeddedDatabaseBeforeItConnects() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Chat.inProduction("127.0.0.1:0", "jdbc:h2:mem:")
                        .seeds(List.of("127.0.0.1:1"))
                        .start())
                .withMessageContaining("share one database");
    }
}
