package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.space.internal.Hits;
import dev.heddle.space.internal.Points;
import dev.heddle.space.internal.Shape;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * The one implementation of {@link Neighbour}. It is its own iterator and holds all that it reads, so that the compiler
 * can keep it in registers.
 */
final class NeighbourCursor implements Neighbour, Iterator<Neighbour> {
    private final Finder.Results results;
    private final Hits hits;
    private final int search;
    private final Points points;
    private final int[] places;
    private final int count;
    private int next;
    int place;

    NeighbourCursor(Finder.Results results, Hits hits, int search) {
        this.results = results;
        this.hits = hits;
        this.search = search;
        points = hits.index.points;
        places = hits.places;
        count = hits.count;
    }

    @Override
    public boolean hasNext() {
        return next < count;
    }

    @Override
    public Neighbour next() {
        if (next >= count) {
            throw new NoSuchElementException();
        }
        place = places[next++];
        return this;
    }

    private Hits hits() {
        return Neighbours.current(hits, search);
    }

    /** The values of one type that the space carries, by place. */
    ComponentArray<?> carried(Layout<?> layout, int type) {
        if (results.layout() != layout) {
            throw ofAnotherSpace(hits().index.shape);
        }
        var unused = hits();
        return results.carried()[type];
    }

    private static IllegalArgumentException ofAnotherSpace(Shape shape) {
        return new IllegalArgumentException("A neighbour in " + shape
                + " was given to the NeighbourRead of another space. Use one from the handle that found it.");
    }

    @Override
    public Entity entity() {
        var unused = hits();
        return Entity.fromBits(points.ids[place]);
    }

    @Override
    public double dx() {
        return shortest(hits, 0, points.x[place] - hits().x);
    }

    @Override
    public double dy() {
        return shortest(hits, 1, points.y[place] - hits().y);
    }

    @Override
    public double dz() {
        return shortest(hits, 2, points.z(place) - hits().z);
    }

    private static double shortest(Hits hits, int axis, double offset) {
        return hits.crossesEdge ? hits.index.shape.shortest(axis, offset) : offset;
    }

    @Override
    public double distanceSquared() {
        double dx = dx();
        double dy = dy();
        double inPlane = dx * dx + dy * dy;
        return points.z.length == 0 ? inPlane : inPlane + dz() * dz();
    }
}
