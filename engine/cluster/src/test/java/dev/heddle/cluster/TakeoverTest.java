package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.heddle.app.Plugin;
import dev.heddle.cluster.Shop.Look;
import dev.heddle.cluster.Shop.Note;
import dev.heddle.cluster.Shop.View;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A second node opens a world whose owner has not handed it over, as after a kill or in a long pause. */
class TakeoverTest {
    private static final String ROWS = "SELECT COUNT(*) FROM \"heddle_journal\"";

    private final String url = Journals.inMemory();

    private Node.Builder builder() {
        return Shop.node().database(url).timeout(Duration.ofSeconds(60));
    }

    private static String firstRefusal(Node node, String world) {
        return Stream.generate(() -> node.ask(world, new Look(), View.class)
                        .handle((view, failure) -> failure)
                        .completeOnTimeout(null, 100, TimeUnit.MILLISECONDS)
                        .join())
                .filter(Objects::nonNull)
                .map(Throwable::getMessage)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theOldOwnerCannotCommitEvenAfterItsEntriesAreDeleted() throws Exception {
        try (Node old = builder().start()) {
            old.send("w", "ann", 1, new Note(1)).join();
            try (Node next = builder().checkpointEvery(Duration.ofMillis(50)).start()) {
                assertThat(next.send("w", "ann", 1, new Note(1)).join().isAcknowledged())
                        .isTrue();
                next.send("w", new Note(2)).join();
                Shop.await(() -> Journals.latest(next, "w") > 10 && Journals.count(next, ROWS) < 4);

                CompletableFuture<Delivery> stale = old.send("w", new Note(3));
                Shop.await(() -> stale.isDone() || old.runningWorlds().isEmpty());

                assertThat(stale).isNotDone();
                assertThat(Shop.look(next, "w").notes()).containsExactly(1, 2);
                old.runtime.gate.abandon();
            }
        }
    }

    @Test
    void anotherReleaseReplaysAJournalOnlyWhenToldToAndAnOlderOneNever() throws Exception {
        try (Node killed =
                builder().release(2).checkpointEvery(Duration.ofHours(1)).start()) {
            for (int i = 0; i < 3; i++) {
                killed.send("w", new Note(i)).join();
            }
            for (int release : new int[] {1, 3}) {
                try (Node next = builder().release(release).start()) {
                    assertThat(firstRefusal(next, "w"))
                            .contains(release == 1 ? "older release 1" : "replayOldJournals");
                    next.runtime.gate.abandon();
                }
            }
            try (Node next = builder().release(3).replayOldJournals().start()) {
                assertThat(Shop.look(next, "w").notes()).containsExactly(0, 1, 2);
            }
        }
    }

    record Tally(List<Integer> values) {}

    @Test
    void aNewReleaseMigratesWhatTheOldOneCheckpointedAsItClosed(@TempDir Path folder) throws Exception {
        try (Node old = Shop.node().folder(folder).release(1).start()) {
            Shop.look(old, "w");
            var unused = old.send("w", new Note(7));
        }
        Plugin renamed = app -> app.addResource(new Tally(List.of()))
                .snapshotRules(rules -> rules.addFormerName(Tally.class, Shop.Notes.class.getName())
                        .addMigration(Tally.class, fields -> fields.rename("numbers", "values")));
        try (Node next = Node.builder(id -> renamed)
                .folder(folder)
                .release(2)
                .addQuestion(Look.class, (world, look) -> world.resource(Tally.class))
                .start()) {
            Shop.await(() -> next.runningWorlds().contains("w"));

            assertThat(next.ask("w", new Look(), Tally.class).join().values()).containsExactly(7);
            Journals.execute(next, "UPDATE heddle_format SET version = 2");
        }
        assertThatIOException()
                .isThrownBy(() -> Shop.node().folder(folder).start())
                .withMessageContaining("newer Heddle");
    }

    @Test
    void replaysMoreEntriesThanTheJournalReadsAtOnce() throws Exception {
        try (Node killed = builder().checkpointEvery(Duration.ofHours(1)).start()) {
            List<Integer> numbers = IntStream.range(0, 12).boxed().toList();
            numbers.forEach(number -> killed.send("w", new Note(number)).join());
            try (Node next =
                    builder().pekkoSettings("jdbc-journal.replayBatchSize = 4").start()) {
                assertThat(Shop.look(next, "w").notes()).isEqualTo(numbers);
            }
        }
    }
}
