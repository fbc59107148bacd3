package dev.heddle.space;

import dev.dominion.ecs.api.Results;
import dev.heddle.ComponentArray;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.space.internal.Changeable;
import dev.heddle.space.internal.Index;
import dev.heddle.space.internal.MovingOccupants;
import dev.heddle.space.internal.MovingPoints;
import dev.heddle.space.internal.Points;
import java.util.Arrays;

/**
 * Searches an index of its own, which follows each change during {@link Turns}. The index is built at the first search,
 * and the entities that have changed are looked up just before each later one. So turns that never search pay nothing.
 */
final class LiveFinder<P> extends Finder<P> {
    private static final Copies READS = new Copies(LiveReadTemplate.class);

    private final Turns turns;
    private final Query members;
    private final Read<P> positions;
    private final Index index;
    private final Changeable changeable;
    private final Results results;
    private final Points found = new Points(3);
    private long[] changed = new long[16];
    private int changedCount;
    private boolean isBuilt;
    private int loaded;

    LiveFinder(Layout<P> layout, Turns turns) {
        super(layout);
        this.turns = turns;
        members = turns.system.query();
        positions = layout.select(members);
        index = layout.shape().isGrid ? new MovingOccupants(layout.shape()) : new MovingPoints(layout.shape());
        changeable = (Changeable) index;
        results = Results.of(index, layout, new ComponentArray<?>[0], this);
        found.reserve(1);
        turns.add(this);
    }

    @Override
    <T> NeighbourRead<T> read(Class<T> type) {
        var unused = layout.placeOf(type);
        return READS.create(type, members.read(type));
    }

    void note(long id) {
        if (isBuilt) {
            changed = changedCount < changed.length ? changed : Arrays.copyOf(changed, 2 * changedCount);
            changed[changedCount++] = id;
        }
    }

    /** Two entities that have come to share a cell are an error, even if nobody has searched since. */
    void catchUp() {
        if (isBuilt) {
            update();
        }
    }

    void forget() {
        isBuilt = false;
        changedCount = 0;
        results.hits().search++;
    }

    @Override
    Results prepare() {
        long actor = turns.actor(layout.shape());
        if (!isBuilt) {
            build();
        } else {
            // Its handles may have moved it since the last search.
            note(actor);
            update();
        }
        return results;
    }

    private void build() {
        changeable.input().reserve(members.count());
        loaded = 0;
        members.forEachBatch(batch -> {
            layout.coordinates().load(layout.shape(), positions, batch, changeable.input(), loaded);
            loaded += batch.end() - batch.start();
        });
        changeable.reset(loaded);
        isBuilt = true;
    }

    /** All leave their places before any takes a new one, since one may have moved to where another was. */
    private void update() {
        // If anything throws, the next search starts afresh.
        isBuilt = false;
        int arriving = 0;
        for (int at = 0; at < changedCount; at++) {
            long id = changed[at];
            boolean isMember = locate(id);
            int place = index.find(id);
            if (place != Points.NOWHERE && isMember && changeable.tryMove(place, found.x[0], found.y[0], found.z[0])) {
                continue;
            }
            if (place != Points.NOWHERE) {
                changeable.remove(place);
            }
            if (isMember) {
                changed[arriving++] = id;
            }
        }
        changedCount = 0;
        for (int at = 0; at < arriving; at++) {
            if (index.find(changed[at]) == Points.NOWHERE && locate(changed[at])) {
                changeable.add(changed[at], found.x[0], found.y[0], found.z[0]);
            }
        }
        isBuilt = true;
    }

    private boolean locate(long id) {
        return id != 0 && layout.coordinates().load(layout.shape(), positions, id, found);
    }
}
