package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private static final int NODES = 4;

    @Test
    void nodesThatStartTogetherAllFindTheTables() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(NODES);
        try {
            for (int round = 0; round < 50; round++) {
                Database database = new Database(Journals.inMemory());
                CyclicBarrier connected = new CyclicBarrier(NODES);
                Callable<List<String>> start = () -> {
                    try (Connection connection = database.connect()) {
                        connected.await();
                        database.prepare(connection);
                    }
                    return database.awakeWorlds();
                };
                for (Future<List<String>> worlds : threads.invokeAll(Collections.nCopies(NODES, start))) {
                    assertThat(worlds.get()).isEmpty();
                }
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
