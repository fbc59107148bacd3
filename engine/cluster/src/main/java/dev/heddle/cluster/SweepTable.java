package dev.heddle.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import org.apache.pekko.cluster.UniqueAddress;
import org.jspecify.annotations.Nullable;

/**
 * One node's view of the database's rows for a shared sweep: a row for each chunk of runs, with who has claimed it and
 * its results. A run gives the same rows wherever it is done, so a claim only saves work, and one that is doubled does
 * no harm. Any thread may use it.
 */
final class SweepTable implements Closeable {
    private interface Column<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private record Claim(int chunk, String node, int thread) {}

    private static final String DUPLICATE_KEY = "23505";
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);

    private final NodeRuntime runtime;
    private final String sweep;
    private final String node;
    private @Nullable Connection connection;
    private boolean isClosed;

    SweepTable(NodeRuntime runtime, String name) throws IOException {
        this.runtime = runtime;
        // What a killed sweep has left is of no use once the model has changed.
        sweep = UUID.nameUUIDFromBytes((name + " "
                                + Release.nameOfCode(runtime.settings.plugins().getClass()))
                        .getBytes(StandardCharsets.UTF_8))
                .toString();
        node = nameOf(runtime.cluster.selfUniqueAddress());
    }

    /** A node that restarts on the same address has another name. */
    private static String nameOf(UniqueAddress address) {
        return PekkoSettings.nameOf(address.address()) + "#" + address.longUid();
    }

    void join(int chunks) throws IOException, InterruptedException {
        // This node may have been interrupted in the same sweep, with more threads.
        update(
                "UPDATE heddle_sweep_chunks SET node = '' WHERE sweep = ? AND node = ? AND finished = FALSE",
                sweep,
                node);
        update("INSERT INTO heddle_sweep_workers VALUES (?, ?)", sweep, node);
        update(
                "INSERT INTO heddle_sweep_chunks (sweep, chunk) SELECT ?, n FROM generate_series(0, ?) AS numbers(n)",
                sweep,
                chunks - 1);
    }

    private Set<String> livingWorkers() throws IOException, InterruptedException {
        Set<String> members = new HashSet<>();
        runtime.cluster.state().getMembers().forEach(member -> members.add(nameOf(member.uniqueAddress())));
        members.retainAll(
                select("SELECT node FROM heddle_sweep_workers WHERE sweep = ?", row -> row.getString(1), sweep));
        return members;
    }

    /** Takes a chunk that nobody has, or else one whose node has gone. */
    OptionalInt claim(int thread) throws IOException, InterruptedException {
        String open = "SELECT chunk, node, thread FROM heddle_sweep_chunks WHERE sweep = ? AND finished = FALSE";
        Column<Claim> asClaim = row -> new Claim(row.getInt(1), row.getString(2), row.getInt(3));
        List<Claim> free = select(open + " AND node = '' ORDER BY chunk LIMIT 64", asClaim, sweep);
        if (free.isEmpty()) {
            free = select(open, asClaim, sweep);
            Set<String> living = livingWorkers();
            // This very thread can hold a claim unawares, if the database's reply was lost.
            free.removeIf(
                    claim -> claim.node().equals(node) ? claim.thread() != thread : living.contains(claim.node()));
        }
        // Nodes would otherwise all reach for the same one.
        Collections.shuffle(free);
        for (Claim claim : free) {
            if (update(
                            "UPDATE heddle_sweep_chunks SET node = ?, thread = ? WHERE sweep = ? AND chunk = ? AND node = ? AND thread = ? AND finished = FALSE",
                            node,
                            thread,
                            sweep,
                            claim.chunk(),
                            claim.node(),
                            claim.thread())
                    == 1) {
                return OptionalInt.of(claim.chunk());
            }
        }
        return OptionalInt.empty();
    }

    void finish(int chunk, byte[] results) throws IOException, InterruptedException {
        update(
                "UPDATE heddle_sweep_chunks SET finished = TRUE, results = ? WHERE sweep = ? AND chunk = ?",
                results,
                sweep,
                chunk);
    }

    boolean hasOpenChunks() throws IOException, InterruptedException {
        return !select(
                        "SELECT chunk FROM heddle_sweep_chunks WHERE sweep = ? AND finished = FALSE LIMIT 1",
                        row -> row.getInt(1),
                        sweep)
                .isEmpty();
    }

    List<Integer> finishedChunks() throws IOException, InterruptedException {
        return select(
                "SELECT chunk FROM heddle_sweep_chunks WHERE sweep = ? AND finished = TRUE",
                row -> row.getInt(1),
                sweep);
    }

    /** There are none if the sweep's rows have been deleted meanwhile. */
    List<byte[]> resultsOf(int chunk) throws IOException, InterruptedException {
        return select(
                "SELECT results FROM heddle_sweep_chunks WHERE sweep = ? AND chunk = ? AND finished = TRUE",
                row -> row.getBytes(1),
                sweep,
                chunk);
    }

    /** The last node to leave a finished sweep deletes it, so that the next one starts afresh. */
    @Override
    public synchronized void close() throws IOException {
        try {
            update("DELETE FROM heddle_sweep_workers WHERE sweep = ? AND node = ?", sweep, node);
            if (!hasOpenChunks() && livingWorkers().isEmpty()) {
                update("DELETE FROM heddle_sweep_chunks WHERE sweep = ?", sweep);
                update("DELETE FROM heddle_sweep_workers WHERE sweep = ?", sweep);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            isClosed = true;
            disconnect();
        }
    }

    private <T> List<T> select(String sql, Column<T> column, Object... values)
            throws IOException, InterruptedException {
        return retrying(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, values);
                    ResultSet rows = statement.executeQuery()) {
                List<T> found = new ArrayList<>();
                while (rows.next()) {
                    found.add(column.read(rows));
                }
                return found;
            }
        });
    }

    /** Gives the number of rows that changed, which is 0 for an insert of what is there already. */
    private int update(String sql, Object... values) throws IOException, InterruptedException {
        return retrying(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, values)) {
                return statement.executeUpdate();
            } catch (SQLException refused) {
                if (DUPLICATE_KEY.equals(refused.getSQLState())) {
                    return 0;
                }
                throw refused;
            }
        });
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private synchronized <T> T retrying(Work<T> work) throws IOException, InterruptedException {
        for (long start = System.nanoTime(); !isClosed; Thread.sleep(1_000)) {
            try {
                if (connection == null) {
                    connection = runtime.database.connect();
                }
                return work.run(connection);
            } catch (SQLException failed) {
                disconnect();
                if (System.nanoTime() - start > LONGEST_OUTAGE.toNanos()) {
                    isClosed = true;
                    throw new IOException("The database has failed for a minute. " + failed.getMessage(), failed);
                }
            }
        }
        throw new IOException("The sweep has ended.");
    }

    private void disconnect() {
        Connection old = connection;
        connection = null;
        try {
            if (old != null) {
                old.close();
            }
        } catch (SQLException broken) {
            LogBridge.LOG.log(System.Logger.Level.DEBUG, "A broken connection did not close.", broken);
        }
    }
}
