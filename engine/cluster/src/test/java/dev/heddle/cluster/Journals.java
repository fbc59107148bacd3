package dev.heddle.cluster;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/** Databases for tests, and a look into them. */
final class Journals {
    private Journals() {}

    /** Nodes that join no cluster can share it, and each then believes that it owns every world. */
    static String inMemory() {
        return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
    }

    static long latest(Node node, String world) {
        return count(node, "SELECT latest FROM heddle_heads WHERE world = '" + world + "'");
    }

    static long count(Node node, String query) {
        try (Connection connection = node.runtime.database.connect();
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        } catch (SQLException failed) {
            throw new AssertionError(failed);
        }
    }

    static void execute(Node node, String sql) throws SQLException {
        try (Connection connection = node.runtime.database.connect()) {
            connection.createStatement().execute(sql);
        }
    }
}
