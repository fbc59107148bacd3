package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.space.internal.Hits;
import dev.heddle.space.internal.Index;
import dev.heddle.space.internal.Points;
import dev.heddle.space.internal.Search;
import dev.heddle.space.internal.SortedIndex;

/** One handle's way to the index that it searches, and to the calling thread's results. */
abstract class Finder<P> {
    /** One thread's results, what those entities carry, and the {@link Indexes#version} that they belong to. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Results(Hits hits, Layout<?> layout, ComponentArray<?>[] carried, Object version) {
        static Results of(Index index, Layout<?> layout, ComponentArray<?>[] carried, Object version) {
            return new Results(
                    layout.shape().isGrid ? new Hits(index) : new Search((SortedIndex) index),
                    layout,
                    carried,
                    version);
        }
    }

    final Layout<P> layout;

    Finder(Layout<P> layout) {
        this.layout = layout;
    }

    /** Checks that the calling thread may search now, and brings the index up to date if that is this handle's job. */
    abstract Results prepare();

    abstract <T> NeighbourRead<T> read(Class<T> type);

    final Results around(Entity member) {
        return around(member.bits());
    }

    private Results around(long id) {
        Results results = prepare();
        int place = results.hits.index.find(id);
        if (place == Points.NOWHERE) {
            throw new IllegalArgumentException(Entity.fromBits(id) + " is not in " + layout.shape()
                    + ", or was not when that was last indexed. Search around its position instead.");
        }
        results.hits.centreOn(place);
        return results;
    }

    final Results around(P point) {
        Coordinates<P> coordinates = layout.coordinates();
        return around(coordinates.x(point), coordinates.y(point), coordinates.z(point));
    }

    private Results around(double x, double y, double z) {
        Results results = prepare();
        results.hits.centreOn(x, y, z);
        return results;
    }
}
