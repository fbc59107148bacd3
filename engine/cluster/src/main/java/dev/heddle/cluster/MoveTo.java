package dev.heddle.cluster;

import dev.heddle.Entity;
import java.util.List;

/**
 * An event that a world triggers to move a {@linkplain dev.heddle.snapshot.EntityGroups group of entities} to another
 * world. They are despawned at once, and arrive exactly once. References to entities outside the group are cleared. Any
 * thread may make one.
 *
 * @param worldId the id of the receiver, whose observers get {@link Arrived}
 * @param entities living entities, which take their descendants along. As bytes they may take up to 1 MiB.
 */
public record MoveTo(String worldId, List<Entity> entities) {
    /** Refuses what cannot be a world's id, and copies the list. */
    public MoveTo {
        Names.require("world", worldId);
        entities = List.copyOf(entities);
    }
}
