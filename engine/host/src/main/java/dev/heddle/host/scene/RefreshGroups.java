package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;

/**
 * The event that reads a mirrored entity's {@link NodeGroups} from its node again. It does nothing for any other
 * entity. Any thread may make one.
 *
 * @param entity the entity
 */
public record RefreshGroups(Entity entity) {
    /**
     * Names the entity.
     *
     * @throws NullPointerException if it is null
     */
    public RefreshGroups {
        requireNonNull(entity, "The entity is null.");
    }
}
