package dev.heddle.bench.failover;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty schema in PostgreSQL, which closing drops. */
public final class ScratchSchema implements AutoCloseable {
    private final String server;
    private final String name = "heddle_" + UUID.randomUUID().toString().replace("-", "");

    public ScratchSchema(String server) throws SQLException {
        this.server = server;
        execute("CREATE SCHEMA " + name);
    }

    public String url() {
        return server + (server.contains("?") ? "&" : "?") + "currentSchema=" + name;
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        execute("DROP SCHEMA " + name + " CASCADE");
    }
}
