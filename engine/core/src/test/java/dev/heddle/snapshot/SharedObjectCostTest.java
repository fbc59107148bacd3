package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.internal.schema.hash.ValueHash;
import dev.heddle.support.Apps;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An object that many entities share is walked once, and not once for each of them. */
class SharedObjectCostTest {
    private static final int SIZE = 300;

    private record Holder(int id, Object shared) {}

    private record Checked(int id, List<Object> shared) {
        Checked {
            shared = List.copyOf(shared);
        }
    }

    private record Keyed(Map<Integer, Object> byId, Thread left) {}

    private static final class Token {}

    private final class Counting extends AbstractList<Object> {
        final List<Object> elements = new ArrayList<>(Collections.nCopies(SIZE, 7));

        @Override
        public Object get(int index) {
            work++;
            return elements.get(index);
        }

        @Override
        public int size() {
            return elements.size();
        }
    }

    private final Apps apps = new Apps(1);
    private int work;

    @AfterEach
    void close() {
        apps.close();
    }

    @Test
    void aChecksumReadsASharedListOnceEvenIfItIsInACycle() {
        for (boolean isCycle : List.of(false, true)) {
            Counting shared = new Counting();
            shared.elements.set(0, isCycle ? shared : 7);
            App app = apps.build(builder -> {});
            app.world().spawnBatch(SIZE, id -> new Holder(id, shared));
            work = 0;

            List<Snapshot.Part> parts = Snapshot.checksumParts(app.world());

            assertThat(work).isEqualTo(SIZE);
            assertThat(parts.get(2 * SIZE - 1).checksum()).isEqualTo(Checksums.ofValue(new Holder(SIZE - 1, shared)));
        }
    }

    @Test
    void rememberingChangesNoHashInRandomGraphs() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 300; round++) {
            List<List<Object>> nodes =
                    Stream.<List<Object>>generate(ArrayList::new).limit(12).toList();
            for (int index = 0; index < nodes.size(); index++) {
                nodes.get(index).addAll(Collections.nCopies(random.nextInt(2) * 40, index));
                // Most links lead to earlier nodes, so that some nodes reach no cycle.
                for (int links = random.nextInt(3); links > 0; links--) {
                    nodes.get(index)
                            .add(nodes.get(random.nextInt(random.nextInt(8) == 0 ? nodes.size() : Math.max(1, index))));
                }
            }
            ValueHash remembering = new ValueHash(type -> false);
            for (int root = 0; root < 40; root++) {
                Object node = nodes.get(random.nextInt(nodes.size()));
                Object value = random.nextBoolean() ? node : new Holder(root, node);
                assertThat(remembering.hash(value)).isEqualTo(Checksums.ofValue(value));
            }
        }
    }

    @Test
    void theAuditOfReadsHashesASharedListOnceBeforeAndOnceAfterARun() {
        App app = apps.build(builder -> builder.auditReads().addSystem(Stage.UPDATE, "look", system -> {
            system.query().read(Holder.class);
            return () -> {};
        }));
        Counting shared = new Counting();
        app.world().spawnBatch(SIZE, id -> new Holder(id, shared));

        app.update();

        assertThat(work).isEqualTo(2 * SIZE);
    }

    @Test
    void theTrialsAtASaveAndTheRestoreCopyASharedListOnlyAFewTimes() throws IOException {
        App app = apps.build(builder -> builder.snapshotRules(rules -> rules.declare(Checked.class, Keyed.class)
                .declareTransient(Thread.class)
                .addCodec(
                        Token.class,
                        Integer.class,
                        token -> {
                            work++;
                            return 0;
                        },
                        saved -> {
                            work++;
                            return new Token();
                        })));
        List<Object> shared =
                List.copyOf(Stream.generate(Token::new).limit(SIZE).toList());
        List<Entity> holders = new ArrayList<>();
        for (int id = 0; id < SIZE; id++) {
            holders.add(
                    app.world().spawn(new Checked(id, shared), new Keyed(Map.of(id, shared), Thread.currentThread())));
        }

        SnapshotBytes.carry(app, app);

        assertThat(work).isLessThan(10 * SIZE);
        assertThat(app.world().get(holders.get(0), Checked.class).shared())
                .isSameAs(app.world().get(holders.get(1), Checked.class).shared());
    }
}
