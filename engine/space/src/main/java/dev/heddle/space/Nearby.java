package dev.heddle.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.space.Finder.Kind;
import dev.heddle.space.internal.Hits;
import dev.heddle.space.internal.Index;
import dev.heddle.space.internal.Search;
import java.util.function.BiConsumer;

/**
 * A system's searches in a {@link Space}. All bounds are inclusive. A search around an entity leaves that entity out.
 *
 * <p>A search throws {@link IllegalArgumentException} for a negative or NaN argument, and around an entity that is not
 * in the space. A handle from {@code simultaneous} is for the thread that runs its system and for that system's
 * parallel loops, and one from {@code oneAtATime} for its turns. Other use throws {@link IllegalStateException}.
 *
 * @param <P> the position component
 */
public final class Nearby<P> {
    private final Finder<P> finder;

    Nearby(Finder<P> finder) {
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

    /** All others within a distance of an entity. */
    public Neighbours within(Entity member, double radius) {
        return new Neighbours(finder.around(member, Kind.WITHIN, radius, 0));
    }

    /** All within a distance of a point. */
    public Neighbours within(P point, double radius) {
        return new Neighbours(finder.around(point, Kind.WITHIN, radius, 0));
    }

    /** At most so many others within a distance of an entity, which may be infinite. The nearest comes first. */
    public Neighbours nearest(Entity member, int most, double radius) {
        return new Neighbours(finder.around(member, Kind.NEAREST, radius, most));
    }

    /** At most so many within a distance of a point, which may be infinite. The nearest comes first. */
    public Neighbours nearest(P point, int most, double radius) {
        return new Neighbours(finder.around(point, Kind.NEAREST, radius, most));
    }

    /** All in a box, seen from its middle. Where the space wraps, the box may reach past an edge. */
    public Neighbours inBox(P lowerCorner, P upperCorner) {
        Coordinates<P> of = finder.layout.coordinates();
        return new Neighbours(inBox(
                of.x(lowerCorner),
                of.y(lowerCorner),
                of.z(lowerCorner),
                of.x(upperCorner),
                of.y(upperCorner),
                of.z(upperCorner)));
    }

    private Finder.Results inBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        Search search = (Search) finder.current().hits();
        return finder.around(
                search.bound(0, minX, maxX),
                search.bound(1, minY, maxY),
                search.bound(2, minZ, maxZ),
                Kind.IN_BOX,
                0,
                0);
    }

    /**
     * Visits each pair within a distance once, on this thread: one entity, and the other as its neighbour. The action
     * must neither search through this handle nor, in turns, move, spawn or despawn a member. For pairs in parallel,
     * let each row search {@link #within}, and skip the neighbours whose ids are lower.
     */
    public void forEachPair(double radius, BiConsumer<Entity, Neighbour> action) {
        requireNonNull(action, "The action is null.");
        Hits hits = finder.current().hits();
        Index index = hits.index;
        for (int place = 0; place < index.size(); place++) {
            if (index.points.ids[place] != 0) {
                Entity one = Entity.fromBits(index.points.ids[place]);
                for (Neighbour other : within(one, radius)) {
                    if (((NeighbourCursor) other).place > place) {
                        action.accept(one, other);
                    }
                }
                int search = hits.search;
                if (finder.current().hits().search != search) {
                    throw new IllegalStateException("The members of " + index.shape
                            + " have changed during forEachPair. Collect the pairs first, and act on them afterwards.");
                }
            }
        }
    }
}
