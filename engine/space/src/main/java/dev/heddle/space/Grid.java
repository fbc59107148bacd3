package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.Plugin;
import dev.heddle.space.internal.Shape;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;

/**
 * A rectangle of cells, whose members are the entities that have a position component. Cells are numbered from 0 on
 * both axes. At first it is bounded, and any number may share a cell. A position outside the bounds fails the system
 * that meets it, with an error that names the entity.
 *
 * <p>It only describes the grid, and is immutable, so any thread and any number of apps may use it. Its name must be
 * the only such in an app.
 *
 * @param <P> the position component
 */
public final class Grid<P> {
    /**
     * Makes a position, usually as a record's constructor does. Any thread may call it.
     *
     * @param <P> the position component
     */
    @FunctionalInterface
    public interface CellMaker<P> {
        /** The position of a cell. */
        P make(int x, int y);
    }

    private final Layout<P> layout;
    private final CellMaker<P> maker;

    private Grid(Layout<P> layout, CellMaker<P> maker) {
        this.layout = layout;
        this.maker = requireNonNull(maker, "The maker is null.");
    }

    /**
     * A grid of a size, as in {@code Grid.of("town", 100, 100, Cell.class, Cell::x, Cell::y, Cell::new)}.
     *
     * @throws IllegalArgumentException if the name is blank, or it would have no cell or over 2<sup>28</sup>
     */
    public static <P> Grid<P> of(
            String name,
            int width,
            int height,
            Class<P> position,
            ToIntFunction<P> x,
            ToIntFunction<P> y,
            CellMaker<P> maker) {
        return new Grid<>(
                new Layout<>(Shape.ofGrid(name, width, height, false, false), position, Coordinates.of(x, y)), maker);
    }

    /** Joins the opposite edges. A position outside counts as the one that it wraps to. */
    public Grid<P> wrapping() {
        return reshaped(true, layout.shape().onePerCell);
    }

    /** Makes it an error, which names both entities, if a search or an indexing finds two in one cell. */
    public Grid<P> onePerCell() {
        return reshaped(layout.shape().wraps, true);
    }

    private Grid<P> reshaped(boolean wraps, boolean onePerCell) {
        Shape shape = layout.shape();
        return new Grid<>(
                layout.shaped(Shape.ofGrid(shape.name, shape.width(), shape.height(), wraps, onePerCell)), maker);
    }

    /** Admits only the entities that match further terms, as in {@code where(query -> query.with(Prey.class))}. */
    public Grid<P> where(Consumer<Query> terms) {
        return new Grid<>(layout.where(terms), maker);
    }

    /** Lets searches read these components of the neighbours. An entity that lacks one is then not a member. */
    public Grid<P> carrying(Class<?>... types) {
        return new Grid<>(layout.carrying(types), maker);
    }

    /**
     * The plugin that indexes it in parallel, each time just before a stage runs. It may be added for several stages.
     * Snapshots hold the index, so searches give the same after a restore. An indexing that fails leaves it empty.
     *
     * @throws IllegalArgumentException if it carries a type that could change in place
     */
    public Plugin indexedBefore(Stage stage) {
        return Indexing.before(stage, layout);
    }

    /**
     * Declares searches that see every member as it was at the latest {@linkplain #indexedBefore indexing}, and nobody
     * before the first. So the system may write the very components that it reads from neighbours, in a parallel loop.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public Cells<P> simultaneous(SystemSetup system) {
        return new Cells<>(this, new SharedFinder<>(layout, system));
    }

    /**
     * Declares searches that see every move, birth and death so far. They need no plugin.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public Cells<P> oneAtATime(Turns turns) {
        return new Cells<>(this, new LiveFinder<>(layout, turns));
    }

    /**
     * Declares simultaneous moves to cells that only one entity can get. It counts as writing the members' positions.
     *
     * @throws IllegalStateException once the system's setup has returned
     * @throws IllegalArgumentException if the system has declared moves on this grid already
     */
    public Moves<P> moves(SystemSetup system) {
        return new Moves<>(this, layout, system);
    }

    /** A number for each cell, all 0 at first. */
    public Field newField() {
        Shape shape = layout.shape();
        return new Field(shape.width(), shape.height(), shape.wraps, new double[shape.width() * shape.height()]);
    }

    /**
     * One of the up to eight cells around a cell, each as likely as any other. On a grid of one cell it is that cell.
     */
    public P randomAdjacent(P cell, RandomGenerator random) {
        long packed = randomAdjacent(
                (int) layout.coordinates().x(cell), (int) layout.coordinates().y(cell), random);
        return cellAt((int) packed, (int) (packed >> Integer.SIZE));
    }

    private long randomAdjacent(int x, int y, RandomGenerator random) {
        Shape shape = layout.shape();
        int width = shape.width();
        int height = shape.height();
        if (!shape.wraps && (x < 0 || x >= width || y < 0 || y >= height)) {
            throw new IllegalArgumentException(
                    "The cell (" + x + ", " + y + ") is outside " + shape + ". Keep inside, or let the grid wrap.");
        }
        while (width > 1 || height > 1) {
            // Of the nine cells of the square, this skips the one in the middle.
            int way = random.nextInt(8);
            way += way >> 2;
            int toX = shape.wraps ? Math.floorMod(x + way % 3 - 1, width) : x + way % 3 - 1;
            int toY = shape.wraps ? Math.floorMod(y + way / 3 - 1, height) : y + way / 3 - 1;
            if (toX >= 0 && toX < width && toY >= 0 && toY < height && (!shape.wraps || toX != x || toY != y)) {
                return (long) toY << Integer.SIZE | toX;
            }
        }
        return 0;
    }

    P cellAt(int x, int y) {
        return maker.make(x, y);
    }
}
