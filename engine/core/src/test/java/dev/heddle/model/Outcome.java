package dev.heddle.model;

import dev.heddle.Entity;
import java.util.List;
import java.util.Map;

/** All that can be seen after a frame: entities in iteration order, and the digest of each script by its name. */
record Outcome(List<Member> entities, Map<Kind, Object> resources, long skippedCommands, Map<String, Long> digests) {
    record Member(Entity id, Map<Kind, Object> components) {}
}
