package dev.heddle.cluster.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.h2.tools.TriggerAdapter;

/**
 * The trigger that lets an entry into H2's journal only on top of its world's latest. Databases hold this class's name.
 */
public final class H2Fence extends TriggerAdapter {
    @Override
    public void fire(Connection connection, ResultSet unused, ResultSet entry) throws SQLException {
        String world = entry.getString("persistence_id");
        long number = entry.getLong("sequence_number");
        try (PreparedStatement advance = connection.prepareStatement(
                number == 1
                        ? "INSERT INTO heddle_heads SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM heddle_heads WHERE world = ?1)"
                        : "UPDATE heddle_heads SET latest = ?2 WHERE world = ?1 AND latest = ?2 - 1")) {
            advance.setString(1, world);
            advance.setLong(2, number);
            if (advance.executeUpdate() == 0) {
                throw new SQLException("Fenced: another node has taken over the world " + world);
            }
        }
    }
}
