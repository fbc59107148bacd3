package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * The database that holds the journal: its address, its tables, and what is asked of it apart from Pekko. Any thread
 * may use it.
 */
final class Database {
    private static final int FORMAT = 1;
    private static final int MOST_TRIES = 10;
    private static final String POSTGRESQL = "jdbc:postgresql:";
    private static final String H2 = "jdbc:h2:";

    private final String url;

    Database(String url) {
        if (!url.startsWith(POSTGRESQL) && !url.startsWith(H2)) {
            // The URL may hold a password, so it is not quoted.
            throw new IllegalArgumentException(
                    "The database's URL must start with jdbc:postgresql: or jdbc:h2:, as in jdbc:postgresql://db/game?user=heddle&password=secret.");
        }
        this.url = url;
    }

    static Database inFolder(Path folder) {
        String file = folder.toAbsolutePath().resolve("journal").toString();
        if (file.contains(";")) {
            throw new IllegalArgumentException("H2 cannot open " + folder + ". Give a path with no semicolon.");
        }
        return new Database(H2 + "file:" + file);
    }

    private boolean isH2() {
        return url.startsWith(H2);
    }

    boolean isEmbedded() {
        return isH2() && !url.startsWith(H2 + "tcp:") && !url.startsWith(H2 + "ssl:");
    }

    /** Settings in the URL of PostgreSQL win over these. */
    private Map<String, String> properties() {
        if (isH2()) {
            // By default H2 writes a commit up to half a second later, and closes before the worlds have been saved.
            return isEmbedded()
                    ? Map.of("WRITE_DELAY", "0", "RETENTION_TIME", "1000", "DB_CLOSE_ON_EXIT", "FALSE")
                    : Map.of("WRITE_DELAY", "0");
        }
        return Map.of(
                "connectTimeout", "2",
                "socketTimeout", "15",
                // A paused node must not hold locks for long, and the others must not wait for them.
                "options", "-c idle_in_transaction_session_timeout=5s -c lock_timeout=3s");
    }

    /** The journal plugin's settings for Slick. */
    Map<String, Object> slickSettings() {
        return Map.of(
                "profile",
                isH2() ? "slick.jdbc.H2Profile$" : "slick.jdbc.PostgresProfile$",
                "db",
                Map.of(
                        "url",
                        url,
                        "driver",
                        isH2() ? "org.h2.Driver" : "org.postgresql.Driver",
                        "properties",
                        properties()));
    }

    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(properties());
        return DriverManager.getConnection(url, properties);
    }

    /** Makes the tables, unless they are there. */
    void prepare(Connection connection) throws SQLException, IOException {
        int format = formatOf(connection);
        for (int tries = 1; format == 0; tries++) {
            try (InputStream script =
                            requireNonNull(Database.class.getResourceAsStream(isH2() ? "h2.sql" : "postgresql.sql"));
                    Statement statement = connection.createStatement()) {
                // PostgreSQL runs the whole script as one transaction.
                statement.execute(new String(script.readAllBytes(), StandardCharsets.UTF_8));
                return;
            } catch (SQLException refused) {
                // Another node may have been quicker. On H2 it may be only half way, and can win each statement in
                // turn.
                format = formatOf(connection);
                if (format == 0 && tries == MOST_TRIES) {
                    throw refused;
                }
            }
        }
        if (format > FORMAT) {
            throw new IOException("A newer Heddle has written this database, in format " + format
                    + ". This one reads format " + FORMAT + ", so upgrade it.");
        }
    }

    private static int formatOf(Connection connection) {
        try (Statement statement = connection.createStatement();
                ResultSet format = statement.executeQuery("SELECT version FROM heddle_format")) {
            return format.next() ? format.getInt(1) : 0;
        } catch (SQLException noSuchTable) {
            return 0;
        }
    }

    /** A world that has gone to sleep has deleted all its ordinary checkpoints. */
    List<String> awakeWorlds() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT DISTINCT \"persistence_id\" FROM \"heddle_journal\" WHERE \"event_ser_manifest\" = 'checkpoint 1' AND NOT \"deleted\"")) {
            List<String> worlds = new ArrayList<>();
            while (rows.next()) {
                worlds.add(rows.getString(1));
            }
            return worlds;
        }
    }
}
