package dev.heddle.space;

import dev.heddle.Entity;
import dev.heddle.space.Finder.Kind;
import dev.heddle.space.internal.Index;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A system's searches on a {@link Grid}. A neighbourhood includes its centre cell, but a search around an entity leaves
 * that entity out. A cell outside a bounded grid is empty.
 *
 * <p>A search throws {@link IllegalArgumentException} for a negative or NaN argument, and around an entity that is not
 * in the space. A handle from {@code simultaneous} is for the thread that runs its system and for that system's
 * parallel loops, and one from {@code oneAtATime} for its turns. Other use throws {@link IllegalStateException}.
 *
 * @param <P> the position component
 */
public final class Cells<P> {
    private final Finder<P> finder;
    private final Grid<P> grid;

    Cells(Grid<P> grid, Finder<P> finder) {
        this.grid = grid;
        this.finder = finder;
    }

    /**
     * Declares that the system reads a type that the space carries from its neighbours. Call it in the system's setup.
     *
     * @throws IllegalArgumentException if the space does not carry the type
     */
    public <T> NeighbourRead<T> read(Class<T> type) {
        return finder.read(type);
    }

    /** The others in the square around an entity. A radius of 1 gives its own cell and the eight around it. */
    public Neighbours moore(Entity member, int radius) {
        return new Neighbours(finder.around(member, Kind.MOORE, radius, 0));
    }

    /** All in the square around a cell. */
    public Neighbours moore(P cell, int radius) {
        return new Neighbours(finder.around(cell, Kind.MOORE, radius, 0));
    }

    /** The others within so many steps of an entity, where no step is diagonal. */
    public Neighbours vonNeumann(Entity member, int radius) {
        return new Neighbours(finder.around(member, Kind.VON_NEUMANN, radius, 0));
    }

    /** All within so many steps of a cell, where no step is diagonal. */
    public Neighbours vonNeumann(P cell, int radius) {
        return new Neighbours(finder.around(cell, Kind.VON_NEUMANN, radius, 0));
    }

    /** All in one cell. */
    public Neighbours at(P cell) {
        return moore(cell, 0);
    }

    /**
     * An empty cell, each as likely as any other, or null if there is none. It takes about as many draws as there are
     * cells for each empty one.
     */
    public @Nullable P randomEmpty(RandomGenerator random) {
        Index index = finder.current().hits().index;
        int width = index.shape.width();
        int cells = width * index.shape.height();
        for (int tries = 0; tries < cells; tries++) {
            int cell = random.nextInt(cells);
            if (index.isEmpty(cell)) {
                return grid.cellAt(cell % width, cell / width);
            }
        }
        int[] empty = IntStream.range(0, cells).filter(index::isEmpty).toArray();
        int cell = empty.length == 0 ? -1 : empty[random.nextInt(empty.length)];
        return cell < 0 ? null : grid.cellAt(cell % width, cell / width);
    }
}
