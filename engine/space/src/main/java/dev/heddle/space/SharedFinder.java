package dev.heddle.space;

import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.space.internal.PerThread;
import java.util.NoSuchElementException;

/** Searches the index that {@link Indexing} has built. Its system reads that resource, so no update runs beside it. */
final class SharedFinder<P> extends Finder<P> {
    private static final Copies READS = new Copies(CarriedReadTemplate.class);

    private final ReadResource<Indexes> indexes;
    private final PerThread<Results> results = new PerThread<>();

    SharedFinder(Layout<P> layout, SystemSetup system) {
        super(layout);
        indexes = system.readResource(Indexes.class);
    }

    @Override
    Results prepare() {
        Indexes present;
        try {
            present = indexes.get();
        } catch (NoSuchElementException none) {
            throw notIndexed();
        }
        Results own = results.get();
        return own != null && own.version() == present.version ? own : open(present);
    }

    private Results open(Indexes present) {
        SharedIndex shared = present.find(layout.shape().name);
        if (shared == null || !shared.layout.equals(layout)) {
            throw notIndexed();
        }
        Results fresh = Results.of(shared.index, this, shared.carried, present.version);
        results.set(fresh);
        return fresh;
    }

    private IllegalStateException notIndexed() {
        return new IllegalStateException(
                "Nothing indexes " + layout.shape()
                        + " as it is defined here, or the app has not started. Give the indexedBefore(stage) of this very object to the builder's addPlugin. A space that is derived from another needs a name of its own.");
    }

    @Override
    <T> NeighbourRead<T> read(Class<T> type) {
        return READS.create(type, this, layout.placeOf(type));
    }
}
