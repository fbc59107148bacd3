package dev.heddle.bench.jmh.structure;

import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import java.util.stream.LongStream;

/**
 * Artemis-odb adding and removing a pooled component through its mapper, which holds a transmuter for each direction.
 */
final class ArtemisAddRemove implements Change {
    public static final class Health extends ArtemisMovers.Overwritten {
        int points;
    }

    private final ArtemisMovers movers;
    private final ComponentMapper<Health> healths;
    private final EntitySubscription healthy;

    ArtemisAddRemove(int count) {
        movers = new ArtemisMovers(count);
        healths = movers.world.getMapper(Health.class);
        healthy = movers.subscribe(Health.class);
        movers.spawn();
    }

    @Override
    public void apply() {
        int[] ids = movers.ids;
        for (int number = 0; number < ids.length; number++) {
            healths.create(ids[number]).points = number;
        }
        movers.world.process();
    }

    @Override
    public void undo() {
        for (int id : movers.ids) {
            healths.remove(id);
        }
        movers.world.process();
    }

    @Override
    public LongStream matches() {
        return ArtemisMovers.idsOf(healthy)
                .mapToLong(id -> Marks.ofHealth(movers.positions.get(id).x, healths.get(id).points));
    }
}
