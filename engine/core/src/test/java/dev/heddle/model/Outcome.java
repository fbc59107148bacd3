package dev.heddle.model;

import dev.heddle.Entity;
import dev.heddle.Stage;
import java.util.List;
import java.util.Map;

/**
 * All that can be seen after a frame.
 *
 * @param entities in iteration order
 * @param digests of the scripts that ran or were tested in this frame, by name
 * @param failures that the handler got since the frame before, in order
 * @param answers to this frame's calls through the inbox, each a number or the class of an exception
 */
record Outcome(
        List<Member> entities,
        Map<Kind, Object> resources,
        List<Object> states,
        long skippedCommands,
        Map<String, Long> digests,
        List<Failure> failures,
        List<Object> answers) {
    record Member(Entity id, Map<Kind, Object> components) {}

    record Failure(String system, Stage stage, long frame, Entity entity, Object input, Class<?> cause) {}
}
