package dev.heddle.host.collision;

import dev.heddle.MessageWriter;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Gives each start and end to readers and observers. An observer's despawn can end more pairs; those wait their turn
 * here, so that all observers hear the same order and a chain reaction of any length does not nest.
 */
final class Announcer {
    private final Queue<Object> waiting = new ArrayDeque<>();
    private boolean announcing;

    /** A way for one system or observer to announce starts and ends. */
    Consumer<List<?>> in(SystemSetup system) {
        World world = system.world();
        MessageWriter<CollisionStarted> starts = system.writeMessages(CollisionStarted.class);
        MessageWriter<CollisionEnded> ends = system.writeMessages(CollisionEnded.class);
        return news -> {
            waiting.addAll(news);
            if (announcing) {
                return;
            }
            announcing = true;
            try {
                for (Object next = waiting.poll(); next != null; next = waiting.poll()) {
                    if (next instanceof CollisionStarted start) {
                        starts.write(start);
                    } else {
                        ends.write((CollisionEnded) next);
                    }
                    world.trigger(next);
                }
            } finally {
                announcing = false;
                waiting.clear();
            }
        };
    }
}
