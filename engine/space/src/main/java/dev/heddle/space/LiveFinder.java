package dev.heddle.space;

import dev.heddle.Batch;
import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.space.internal.Changeable;
import dev.heddle.space.internal.Index;
import dev.heddle.space.internal.MovingOccupants;
import dev.heddle.space.internal.MovingPoints;
import dev.heddle.space.internal.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    private final List<LiveRead<?>> reads = new ArrayList<>();
    private int[] slots = {};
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
        results = Results.of(index, this, new ComponentArray<?>[0], this);
        found.reserve(1);
        turns.add(this);
        turns.watched.add(layout.position());
    }

    @Override
    <T> NeighbourRead<T> read(Class<T> type) {
        var unused = layout.placeOf(type);
        turns.watched.add(type);
        Read<T> source = members.read(type);
        LiveRead<T> read = READS.create(type, this, source);
        reads.add(read);
        return read;
    }

    void note(long id) {
        if (isBuilt && (changedCount == 0 || changed[changedCount - 1] != id)) {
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
        turns.requireUnderWay(layout.shape());
        if (!isBuilt || changedCount > 0) {
            update();
        }
        return results;
    }

    private void build() {
        changeable.input().reserve(members.count());
        loaded = 0;
        members.forEachBatch(batch -> {
            layout.coordinates().load(layout.shape(), positions, batch, changeable.input(), loaded);
            if (!reads.isEmpty()) {
                copy(batch);
            }
            loaded += batch.end() - batch.start();
        });
        changeable.reset(loaded);
        isBuilt = true;
    }

    private void copy(Batch batch) {
        int count = batch.end() - batch.start();
        slots = slots.length >= count ? slots : new int[2 * count];
        int highest = 0;
        for (int at = 0; at < count; at++) {
            slots[at] = Entity.fromBits(changeable.input().ids[loaded + at]).slot();
            highest = Math.max(highest, slots[at]);
        }
        for (LiveRead<?> read : reads) {
            read.copy(batch, slots, highest);
        }
    }

    /** All leave their places before any takes a new one, since one may have moved to where another was. */
    private void update() {
        if (!isBuilt) {
            changedCount = 0;
            build();
            return;
        }
        // If anything throws, the next search starts afresh.
        isBuilt = false;
        int arriving = 0;
        for (int at = 0; at < changedCount; at++) {
            long id = changed[at];
            boolean isMember = locate(id);
            for (int read = 0; isMember && read < reads.size(); read++) {
                reads.get(read).copy(id);
            }
            int place = index.find(id);
            if (place == Points.NOWHERE ? !isMember : isMember && hasStayedAt(place)) {
                continue;
            }
            results.hits().search++;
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

    private boolean hasStayedAt(int place) {
        Points points = index.points;
        return points.x[place] == found.x[0] && points.y[place] == found.y[0] && points.z(place) == found.z[0];
    }

    private boolean locate(long id) {
        return layout.coordinates().load(layout.shape(), positions, id, found);
    }
}
