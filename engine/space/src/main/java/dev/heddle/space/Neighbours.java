package dev.heddle.space;

import dev.heddle.Entity;
import dev.heddle.space.internal.Hits;
import java.util.Iterator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one search has found. It is for the thread that searched, and lasts until that thread's next search through the
 * same handle, or the end of the turns, or the next indexing. After that it throws {@link IllegalStateException}, so
 * for a search inside a loop over another, ask the space for a second handle.
 */
public final class Neighbours implements Iterable<Neighbour> {
    private final Finder.Results results;
    private final int search;
    private final int version;

    Neighbours(Finder.Results results) {
        this.results = results;
        search = results.hits().search;
        version = results.hits().index.version;
    }

    private Hits hits() {
        Hits hits = results.hits();
        if (hits.search != search || hits.index.version != version) {
            throw outdated(hits);
        }
        return hits;
    }

    static IllegalStateException outdated(Hits hits) {
        return new IllegalStateException(
                "These neighbours in " + hits.index.shape
                        + " are from an earlier search, which a later one or a change of the space has outdated. Keep their toList(), or use a second handle for the inner search.");
    }

    /** How many there are. */
    public int count() {
        return hits().count;
    }

    /** One of them, each as likely as any other, or null if there is none. */
    public @Nullable Entity random(RandomGenerator random) {
        Hits hits = hits();
        return hits.count == 0 ? null : entityOf(hits, random.nextInt(hits.count));
    }

    /** The entities, as an unmodifiable copy. */
    public List<Entity> toList() {
        Hits hits = hits();
        return IntStream.range(0, hits.count)
                .mapToObj(hit -> entityOf(hits, hit))
                .toList();
    }

    private static Entity entityOf(Hits hits, int hit) {
        return Entity.fromBits(hits.index.points.ids[hits.places[hit]]);
    }

    /** Goes through them in an order that depends only on the data. It gives one {@link Neighbour}, which moves on. */
    @Override
    public Iterator<Neighbour> iterator() {
        return new NeighbourCursor(results, hits());
    }
}
