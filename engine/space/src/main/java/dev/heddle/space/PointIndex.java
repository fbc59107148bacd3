package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.space.internal.MovingPoints;
import dev.heddle.space.internal.PerThread;
import dev.heddle.space.internal.Points;
import java.util.List;
import java.util.function.Function;

/**
 * An index of a {@link Space} that you keep up to date yourself, outside any app. Its upkeep follows what changes, so
 * it suits a large world in which few move.
 *
 * <p>While one thread changes it, no other may use it. In between, any number may search it. The order of their results
 * is not settled.
 *
 * @param <P> the position component
 */
public final class PointIndex<P> {
    private final class OwnFinder extends Finder<P> {
        private final PerThread<Results> results = new PerThread<>();

        OwnFinder(Layout<P> layout) {
            super(layout);
        }

        @Override
        Results prepare() {
            Results own = results.get();
            if (own == null) {
                own = Results.of(index, this, new ComponentArray<?>[0], this);
                results.set(own);
            }
            return own;
        }

        @Override
        <T> NeighbourRead<T> read(Class<T> type) {
            throw new IllegalArgumentException(
                    "A PointIndex carries nothing. Look the neighbours up by their entities.");
        }
    }

    private final Layout<P> layout;
    private final MovingPoints index;
    private final Nearby<P> nearby;

    PointIndex(Layout<P> layout) {
        if (!layout.terms().isEmpty() || !layout.carried().isEmpty()) {
            throw new IllegalStateException(
                    "A PointIndex has the members that it is given, so it cannot follow the where or carrying of "
                            + layout.shape() + ". Use a space without them.");
        }
        this.layout = layout;
        index = new MovingPoints(layout.shape());
        index.reset(0);
        nearby = new Nearby<>(new OwnFinder(layout));
    }

    /** Its searches. A change outdates their results. */
    public Nearby<P> nearby() {
        return nearby;
    }

    /**
     * Adds an entity, or moves it.
     *
     * @throws IllegalStateException if the position is NaN, infinite or out of bounds
     */
    public void put(Entity entity, P position) {
        long id = entity.bits();
        double x = layout.shape().admit(0, layout.coordinates().x(position), id);
        double y = layout.shape().admit(1, layout.coordinates().y(position), id);
        double z = layout.shape().admit(2, layout.coordinates().z(position), id);
        index.version++;
        int place = index.find(id);
        if (place == Points.NOWHERE || !index.tryMove(place, x, y, z)) {
            remove(entity);
            index.add(id, x, y, z);
        }
    }

    /**
     * Removes an entity, if it is there. Remove one that has died before you add the next that has its
     * {@linkplain Entity#slot() slot}.
     */
    public void remove(Entity entity) {
        int place = index.find(entity.bits());
        if (place != Points.NOWHERE) {
            index.version++;
            index.remove(place);
        }
    }

    /**
     * Replaces all its entities by others, which must differ from each other. That is quicker than adding each, and
     * throws as {@link #put} does.
     */
    public <T> void replaceAll(List<T> members, Function<T, Entity> entity, Function<T, P> position) {
        Points input = index.input();
        input.reserve(members.size());
        int count = 0;
        for (T member : members) {
            long id = entity.apply(member).bits();
            P at = position.apply(member);
            input.set(
                    count++,
                    id,
                    layout.shape().admit(0, layout.coordinates().x(at), id),
                    layout.shape().admit(1, layout.coordinates().y(at), id),
                    layout.shape().admit(2, layout.coordinates().z(at), id));
        }
        index.reset(count);
    }
}
