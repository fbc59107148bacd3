package dev.heddle.bench.failover;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three JVMs on a real PostgreSQL, with inputs, publications and moves going on all the time. The tests share the
 * cluster, because starting one takes longer than most of them. Each leaves it whole, and ends with an audit.
 */
@EnabledIfSystemProperty(named = "heddle.postgres.port", matches = "\\d+")
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsTest {
    private static final int NODES = 3;
    private static final int WORLDS = 9;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path logs;

    static final List<Relay> networks = new ArrayList<>();
    static Relay database;
    static ScratchSchema schema;
    static Fleet fleet;

    static String urlOf(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=heddle";
    }

    /** Each node connects from a loopback address of its own, by which the relays know it. */
    private static String sourceOf(int node) {
        return "127.0.0." + (10 + node);
    }

    @BeforeAll
    @Timeout(300)
    static void start() throws Exception {
        int port = Integer.getInteger("heddle.postgres.port");
        database = new Relay(port);
        schema = new ScratchSchema(urlOf(port));
        List<Fleet.Place> places = new ArrayList<>();
        for (int node = 0; node < NODES; node++) {
            int bound = Fleet.freePort();
            networks.add(new Relay(bound));
            places.add(new Fleet.Place(
                    networks.get(node).port(),
                    "pekko.remote.artery { bind.port = %d, advanced.tcp.outbound-client-hostname = \"%s\" }"
                            .formatted(bound, sourceOf(node))));
        }
        fleet = new Fleet(schema.url().replace(":" + port, ":" + database.port()), places, WORLDS, 1, logs);
        fleet.startAll();
    }

    @AfterAll
    static void stop() throws Exception {
        fleet.close();
        database.close();
        for (Relay network : networks) {
            network.close();
        }
        schema.close();
    }

    @AfterEach
    void audit() throws Exception {
        fleet.awaitService();
        Checker.Verdict verdict = fleet.audit(1);

        assertThat(verdict.acknowledged()).isPositive();
        assertThat(verdict).isEqualTo(new Checker.Verdict(verdict.acknowledged(), 0, 0, 0, 0));
        assertThat(fleet.checker.heard().published()).isNotEmpty();
        assertThat(fleet.checker.refusals()).doesNotContain("REJECTED");
    }

    @Test
    @Order(1)
    void theCoordinatorIsKilled() throws Exception {
        fleet.node(0).close();
        fleet.awaitService();

        assertThat(fleet.worldsOn(1) + fleet.worldsOn(2)).isEqualTo(WORLDS);
        fleet.restart(0);
    }

    @Test
    @Order(2)
    void theYoungestIsKilledAndStartedAgainAtOnce() throws Exception {
        fleet.node(0).close();
        fleet.restart(0);

        assertThat(fleet.worldsOn(0)).isPositive();
    }

    @Test
    @Order(3)
    void aSendingNodeIsPausedWhileItsWorldsAreCheckpointedElsewhere() throws Exception {
        signal("-STOP");
        fleet.checker.awaitService(WORLDS / 2);
        assertThat(fleet.worldsOn(1) + fleet.worldsOn(2))
                .as("the others serve their own worlds before they have given the paused node up")
                .isLessThan(WORLDS);
        fleet.awaitService();
        // Checkpoints delete every row that the paused node has known.
        long newest = journal("MAX");
        while (journal("MIN") <= newest) {
            fleet.awaitService();
        }
        signal("-CONT");

        assertThat(fleet.node(0).process.waitFor()).isZero();
        fleet.restart(0);
    }

    /** The least or greatest of the numbers that the database gives to the rows of all worlds, in order. */
    private static long journal(String aggregate) throws SQLException {
        try (Connection connection = DriverManager.getConnection(schema.url());
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery("SELECT " + aggregate + "(ordering) FROM heddle_journal")) {
            rows.next();
            return rows.getLong(1);
        }
    }

    private static void signal(String signal) throws Exception {
        assertThat(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill " + signal + " " + fleet.node(0).process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    @Order(4)
    void aNodeIsCutOffFromTheOthersButNotFromTheDatabase() throws Exception {
        networks.get(0).cut(host -> true);
        networks.get(1).cut(sourceOf(0)::equals);
        networks.get(2).cut(sourceOf(0)::equals);

        assertThat(fleet.node(0).process.waitFor()).isZero();
        fleet.awaitService();
        for (Relay network : networks) {
            network.cut(host -> false);
        }
        fleet.restart(0);
    }

    @Test
    @Order(5)
    void theDatabaseGoesAwayAndSendersAreTold() throws Exception {
        fleet.checker.forgetRefusals();
        database.cut(host -> true);
        while (fleet.worldsOn(0) + fleet.worldsOn(1) + fleet.worldsOn(2) > 0
                || !fleet.checker.refusals().contains("UNAVAILABLE")) {
            LockSupport.parkNanos(100_000_000);
        }
        database.cut(host -> false);

        assertThat(fleet.checker.refusals()).contains("UNAVAILABLE");
    }

    @Test
    @Order(6)
    void everyNodeIsRestartedInTurn() throws Exception {
        for (int node = 0; node < NODES; node++) {
            fleet.node(node).order("close");
            assertThat(fleet.node(node).process.waitFor()).isZero();
            fleet.restart(node);
        }
    }
}
