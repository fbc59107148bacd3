package dev.heddle.cluster;

import dev.heddle.Entity;
import java.util.Map;

/**
 * The event that tells a world of entities that a {@link MoveTo} has brought. If their destination rejected them, they
 * have come back, and this is triggered in the world that they left. Any thread may hold one. It may gain components,
 * so do not match it with a record pattern.
 *
 * @param from the world that sent them, or sent them back
 * @param entities the new entities by their former ids
 * @param reason a sentence that says why they have come back, or an empty one if they are at their destination
 */
public record Arrived(String from, Map<Entity, Entity> entities, String reason) {
    /** Whether their destination has rejected them, so that they are back under new ids. */
    public boolean hasComeBack() {
        return !reason.isEmpty();
    }
}
