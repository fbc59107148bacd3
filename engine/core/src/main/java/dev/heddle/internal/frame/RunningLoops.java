package dev.heddle.internal.frame;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** Keeps an app to one server loop. The claim cannot, as a loop on a pool lets go of it between frames. */
final class RunningLoops {
    private static final Map<Engine, Future<?>> LOOPS = new ConcurrentHashMap<>();

    private RunningLoops() {}

    /** A loop whose future was cancelled gives way at once, though it may not have noticed yet. */
    static void add(Engine engine, Future<?> loop) {
        LOOPS.merge(engine, loop, (earlier, later) -> {
            if (!earlier.isDone() && !engine.isClosing()) {
                throw new IllegalStateException("The app is already being driven by a ServerLoop. Let that one end"
                        + " first, or cancel the future that startOn returned.");
            }
            return later;
        });
    }

    static void remove(Engine engine, Future<?> loop) {
        LOOPS.remove(engine, loop);
    }
}
