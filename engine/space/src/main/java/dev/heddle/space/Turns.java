package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.space.internal.Shape;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets agents act one at a time, in a fresh random order. Each sees the moves, births and deaths before its turn, in
 * its handles and in every space that was opened with {@code oneAtATime}. It makes its system exclusive, and is for the
 * thread that runs that.
 *
 * <p>Spawn and despawn through {@link #world()}, not by commands, which would wait for the end of the stage. An agent
 * moves by writing its own position. To move another entity, insert its position through the world: a space does not
 * notice a handle's write to anyone but the agent whose turn it is.
 */
public final class Turns {
    final SystemSetup system;
    private final World world;
    private final RandomStream order;
    private final Consumer<Entity> noting = entity -> note(entity.bits());
    private LiveFinder<?>[] spaces = {};
    private @Nullable Thread thread;
    private long actor;

    private Turns(SystemSetup system) {
        this.system = system;
        world = system.world();
        order = system.randomStream("order of turns");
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
        run(() -> agents.forEachShuffled(
                order,
                spaces.length == 0
                        ? turn
                        : row -> {
                            note(actor);
                            actor = row.entity().bits();
                            turn.accept(row);
                        }));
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
        world.watch(noting, () -> {
            thread = Thread.currentThread();
            try {
                code.run();
                note(actor);
                for (LiveFinder<?> space : spaces) {
                    space.catchUp();
                }
            } finally {
                thread = null;
                actor = 0;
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

    /** The id of the agent whose turn it is, or 0. */
    long actor(Shape searched) {
        if (thread != Thread.currentThread()) {
            throw new IllegalStateException(
                    "A search in " + searched
                            + " is made outside its turns, or in a parallel loop. Search inside the forEach or run of its Turns, or use simultaneous.");
        }
        return actor;
    }
}
