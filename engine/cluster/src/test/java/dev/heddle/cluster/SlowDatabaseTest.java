package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.Delivery.Status;
import dev.heddle.cluster.Shop.Note;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlowDatabaseTest {
    @Test
    void sendersAreToldAndNothingGetsOutUntilTheCommitEnds() throws Exception {
        try (Node node = Shop.node()
                        .database(Journals.inMemory() + ";LOCK_TIMEOUT=100000")
                        .timeout(Duration.ofSeconds(100))
                        .start();
                Connection locker = node.runtime.database.connect();
                Statement statement = locker.createStatement()) {
            node.send("w", new Note(-1)).join();
            BlockingQueue<Note> heard = new LinkedBlockingQueue<>();
            node.subscribe("w", Note.class, heard::add, () -> {}).join();
            // Each commit of a world changes this row.
            locker.setAutoCommit(false);
            statement.execute("SELECT * FROM heddle_heads FOR UPDATE");

            List<CompletableFuture<Delivery>> sent = new ArrayList<>();
            Shop.await(() -> {
                sent.add(node.send("w", new Note(sent.size())));
                return sent.stream().anyMatch(CompletableFuture::isDone);
            });
            assertThat(sent)
                    .filteredOn(CompletableFuture::isDone)
                    .map(CompletableFuture::join)
                    .containsOnly(new Delivery(Status.UNAVAILABLE, "The database is slow to commit the world 'w'."));
            assertThat(heard).isEmpty();
            locker.rollback();

            List<Integer> acknowledged = IntStream.range(0, sent.size())
                    .filter(number -> sent.get(number).join().isAcknowledged())
                    .boxed()
                    .toList();
            assertThat(acknowledged).startsWith(0);
            // The node goes on refusing until it hears of the first commit, which it now has.
            assertThat(Shop.look(node, "w").notes())
                    .startsWith(-1)
                    .endsWith(acknowledged.toArray(Integer[]::new))
                    .hasSize(acknowledged.size() + 1);
        }
    }
}
