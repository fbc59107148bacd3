package dev.heddle.space;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.Plugin;
import dev.heddle.space.internal.Shape;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * A continuous space, whose members are the entities that have a position component. It is unbounded at first. A
 * position that is NaN, infinite or outside the bounds fails the system that meets it, with an error that names the
 * entity.
 *
 * <p>It only describes the space, and is immutable, so any thread and any number of apps may use it. Its name must be
 * the only such in an app.
 *
 * @param <P> the position component
 */
public final class Space<P> {
    private final Layout<P> layout;

    private Space(Layout<P> layout) {
        this.layout = layout;
    }

    /**
     * A space of two dimensions.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static <P> Space<P> plane(String name, Class<P> position, ToDoubleFunction<P> x, ToDoubleFunction<P> y) {
        return new Space<>(new Layout<>(Shape.unbounded(name, 2), position, Coordinates.of(x, y)));
    }

    /**
     * A space of three dimensions.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static <P> Space<P> volume(
            String name, Class<P> position, ToDoubleFunction<P> x, ToDoubleFunction<P> y, ToDoubleFunction<P> z) {
        return new Space<>(new Layout<>(Shape.unbounded(name, 3), position, Coordinates.of(x, y, z)));
    }

    /**
     * Makes each axis run from 0 to its length.
     *
     * @throws IllegalArgumentException unless each axis gets a finite length above 0
     */
    public Space<P> bounded(double... size) {
        return new Space<>(layout.shaped(layout.shape().sized(size, false)));
    }

    /**
     * Joins the opposite edges, which lie these lengths apart. A position outside counts as the one that it wraps to.
     *
     * @throws IllegalArgumentException unless each axis gets a finite length above 0
     */
    public Space<P> wrapping(double... size) {
        return new Space<>(layout.shaped(layout.shape().sized(size, true)));
    }

    /** Brings a coordinate into the range from 0 up to but excluding a length, for moving in a space that wraps. */
    public static double wrap(double coordinate, double length) {
        return Shape.wrap(coordinate, length);
    }

    /** Admits only the entities that match further terms, as in {@code where(query -> query.with(Prey.class))}. */
    public Space<P> where(Consumer<Query> terms) {
        return new Space<>(layout.where(terms));
    }

    /** Lets searches read these components of the neighbours. An entity that lacks one is then not a member. */
    public Space<P> carrying(Class<?>... types) {
        return new Space<>(layout.carrying(types));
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
    public Nearby<P> simultaneous(SystemSetup system) {
        return new Nearby<>(new SharedFinder<>(layout, system));
    }

    /**
     * Declares searches that see every move, birth and death so far. They need no plugin.
     *
     * @throws IllegalStateException once the system's setup has returned
     */
    public Nearby<P> oneAtATime(Turns turns) {
        return new Nearby<>(new LiveFinder<>(layout, turns));
    }

    /**
     * An empty index for you to keep up to date.
     *
     * @throws IllegalStateException if the space has a {@link #where} or a {@link #carrying}
     */
    public PointIndex<P> newIndex() {
        return new PointIndex<>(layout);
    }

    /** The type of its position component. */
    public Class<P> positionType() {
        return layout.position();
    }

    /** The square of the distance between two positions, by the shortest way. */
    public double distanceSquared(P one, P other) {
        Coordinates<P> of = layout.coordinates();
        double dx = apart(0, of.x(one) - of.x(other));
        double dy = apart(1, of.y(one) - of.y(other));
        double dz = apart(2, of.z(one) - of.z(other));
        return dx * dx + dy * dy + dz * dz;
    }

    private double apart(int axis, double offset) {
        double period = layout.shape().period(axis);
        return Math.abs(offset) > period / 2 ? Math.IEEEremainder(offset, period) : offset;
    }
}
