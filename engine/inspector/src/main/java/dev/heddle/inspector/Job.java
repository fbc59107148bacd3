package dev.heddle.inspector;

import dev.heddle.World;
import org.jspecify.annotations.Nullable;

/** A reading of a world that is done in short steps, with frames in between. One thread at a time runs it. */
interface Job {
    /**
     * Works for some tens of microseconds, and gives the answer as JSON's maps and lists, or null if there is more to
     * do. It holds nothing of the world's.
     */
    @Nullable
    Object step(World world);

    default Object finish(World world) {
        Object answer = step(world);
        while (answer == null) {
            answer = step(world);
        }
        return answer;
    }
}
