package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.space.internal.Shape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets agents act one at a time, in a fresh random order. Each sees the moves, births and deaths before its turn, in
 * its handles and in every space that was opened with {@code oneAtATime}. It makes its system exclusive, and is for the
 * thread that runs that.
 *
 * <p>Spawn and despawn through {@link #world()}, not by commands, which would wait for the end of the stage. A space
 * follows every change that the system makes, but for writes in a batch or parallel loop, and those of an observer that
 * has no direct access.
 */
public final class Turns {
    final SystemSetup system;
    private final World world;
    private final RandomStream order;
    /** A draw fails inside a parallel loop, also where that loop runs on the system's own thread. */
    private final RandomStream serialCheck;

    private final LongConsumer noting = this::note;
    final Set<Class<?>> watched = new HashSet<>();
    private LiveFinder<?>[] spaces = {};
    private @Nullable Thread thread;

    private Turns(SystemSetup system) {
        this.system = system;
        world = system.world();
        order = system.randomStream("order of turns");
        serialCheck = system.randomStream("check of turns");
    }

    /**
     * Declares that a system runs turns.
     *
     * @throws IllegalStateException once the system's setup has returned
     * @throws IllegalArgumentException if it has declared that already
     */
    public static Turns of(SystemSetup system) {
        return new Turns(system);
    }

    /** Direct access, through which births and deaths take effect at once. */
    public World world() {
        return world;
    }

    /**
     * Gives each match a turn. One that has died or no longer matches by then has none, and neither has one that was
     * born meanwhile.
     *
     * @throws IllegalStateException inside another turn
     */
    public void forEach(Query agents, Consumer<? super Row> turn) {
        requireNonNull(turn, "The loop's body is null.");
        run(() -> agents.forEachShuffled(order, turn));
    }

    /**
     * Runs code that is nobody's turn, with the spaces up to date throughout. It suits placing the first agents on
     * empty cells.
     *
     * @throws IllegalStateException inside a turn
     */
    public void run(Runnable code) {
        if (thread != null) {
            throw new IllegalStateException(
                    "Turns are under way already. Use the query's own forEach for a loop inside a turn.");
        }
        world.watch(watched, noting, () -> {
            thread = Thread.currentThread();
            try {
                code.run();

                for (LiveFinder<?> space : spaces) {
                    space.catchUp();
                }
            } finally {
                thread = null;

                for (LiveFinder<?> space : spaces) {
                    space.forget();
                }
            }
        });
    }

    void add(LiveFinder<?> space) {
        spaces = Arrays.copyOf(spaces, spaces.length + 1);
        spaces[spaces.length - 1] = space;
    }

    private void note(long id) {
        for (LiveFinder<?> space : spaces) {
            space.note(id);
        }
    }

    void requireUnderWay(Shape searched) {
        if (thread != Thread.currentThread() || isInParallelLoop()) {
            throw new IllegalStateException(
                    "A search in " + searched
                            + " is made outside its turns, or in a parallel loop. Search inside the forEach or run of its Turns, or use simultaneous.");
        }
    }

    private boolean isInParallelLoop() {
        try {
            serialCheck.nextLong();
            return false;
        } catch (IllegalStateException refused) {
            return true;
        }
    }
}
