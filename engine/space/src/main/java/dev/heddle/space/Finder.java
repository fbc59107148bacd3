package dev.heddle.space;

import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.space.internal.Hits;
import dev.heddle.space.internal.Index;
import dev.heddle.space.internal.Search;
import dev.heddle.space.internal.SortedIndex;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** One handle's way to the index that it searches, and to the calling thread's results. */
abstract class Finder<P> {
    /** One thread's results, what those entities carry, and the {@link Indexes#version} that they belong to. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Results(Hits hits, Finder<?> finder, ComponentArray<?>[] carried, Object version) {
        static Results of(Index index, Finder<?> finder, ComponentArray<?>[] carried, Object version) {
            return new Results(
                    index.shape.isGrid ? new Hits(index) : new Search((SortedIndex) index), finder, carried, version);
        }
    }

    private static final MethodHandle SEARCH = findSearch();

    /**
     * The compiler cannot inline through a handle that is no constant. A search that it did inline would leave it no
     * room for the user's own loop.
     */
    private final MethodHandle searching = SEARCH;

    final Layout<P> layout;

    Finder(Layout<P> layout) {
        this.layout = layout;
    }

    /** Checks that the calling thread may search now, and brings the index up to date if that is this handle's job. */
    abstract Results prepare();

    abstract <T> NeighbourRead<T> read(Class<T> type);

    enum Kind {
        NOTHING,
        WITHIN,
        NEAREST,
        IN_BOX,
        MOORE,
        VON_NEUMANN
    }

    final Results around(Entity member, Kind kind, double radius, int most) {
        return call(kind, true, member.bits(), 0, 0, 0, radius, most);
    }

    final Results around(P point, Kind kind, double radius, int most) {
        Coordinates<P> coordinates = layout.coordinates();
        return around(coordinates.x(point), coordinates.y(point), coordinates.z(point), kind, radius, most);
    }

    final Results around(double x, double y, double z, Kind kind, double radius, int most) {
        return call(kind, false, 0, x, y, z, radius, most);
    }

    /** The calling thread's results as they are, with the index up to date. */
    final Results current() {
        return around(0, 0, 0, Kind.NOTHING, 0, 0);
    }

    private Results call(Kind kind, boolean isMember, long id, double x, double y, double z, double radius, int most) {
        try {
            return (Results) searching.invokeExact(this, kind, isMember, id, x, y, z, radius, most);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException("A function of " + layout.shape() + " threw a checked exception.", checked);
        }
    }

    @SuppressWarnings("UnusedMethod") // It is called through its handle.
    private Results search(
            Kind kind, boolean isMember, long id, double x, double y, double z, double radius, int most) {
        Results results = prepare();
        Hits hits = results.hits;
        if (isMember) {
            hits.centreOn(id);
        } else if (kind != Kind.NOTHING) {
            hits.centreOn(x, y, z);
        }
        if (kind == Kind.WITHIN) {
            ((Search) hits).findWithin(radius);
        } else if (kind == Kind.NEAREST) {
            ((Search) hits).findNearest(most, radius);
        } else if (kind == Kind.IN_BOX) {
            ((Search) hits).findInBox();
        } else if (kind != Kind.NOTHING) {
            hits.findInCells((int) radius, kind == Kind.MOORE);
        }
        return results;
    }

    private static MethodHandle findSearch() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Finder.class,
                            "search",
                            MethodType.methodType(
                                    Results.class,
                                    Kind.class,
                                    boolean.class,
                                    long.class,
                                    double.class,
                                    double.class,
                                    double.class,
                                    double.class,
                                    int.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot find its own search", impossible);
        }
    }
}
