package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.space.internal.Hits;
import dev.heddle.space.internal.Points;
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
    private final double x;
    private final double y;
    private final boolean crossesEdge;
    private int next;
    int place;

    NeighbourCursor(Finder.Results results, Hits hits) {
        this.results = results;
        this.hits = hits;
        search = hits.search;
        points = hits.index.points;

        places = hits.places;
        count = hits.count;
        x = hits.x;
        y = hits.y;
        crossesEdge = hits.crossesEdge;
    }

    @Override
    public boolean hasNext() {
        if (hits.search != search) {
            throw Neighbours.outdated(hits);
        }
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

    /** The values of one type that a shared index carries, by place. */
    ComponentArray<?> carried(Finder<?> finder, int type) {
        if (results.finder() != finder) {
            throw ofAnotherHandle(hits);
        }
        return results.carried()[type];
    }

    int slotIn(Finder<?> finder) {
        if (results.finder() != finder) {
            throw ofAnotherHandle(hits);
        }
        return entity().slot();
    }

    private static IllegalArgumentException ofAnotherHandle(Hits hits) {
        return new IllegalArgumentException("A neighbour in " + hits.index.shape
                + " was given to the NeighbourRead of another handle. Use one from the handle that found it.");
    }

    @Override
    public Entity entity() {
        return Entity.fromBits(points.ids[place]);
    }

    @Override
    public double dx() {
        return shortest(0, points.x[place] - x);
    }

    @Override
    public double dy() {
        return shortest(1, points.y[place] - y);
    }

    @Override
    public double dz() {
        return shortest(2, points.z(place) - hits.z);
    }

    private double shortest(int axis, double offset) {
        return crossesEdge ? hits.index.shape.shortest(axis, offset) : offset;
    }

    @Override
    public double distanceSquared() {
        double dx = dx();
        double dy = dy();
        return dx * dx + dy * dy + (points.z.length == 0 ? 0 : dz() * dz());
    }
}
