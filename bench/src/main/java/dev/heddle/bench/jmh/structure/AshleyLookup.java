package dev.heddle.bench.jmh.structure;

import com.badlogic.ashley.core.Entity;
import java.util.stream.IntStream;

/** Ashley looking up through a mapper. */
@SuppressWarnings("NullAway.Init")
public class AshleyLookup extends LookupState {
    private Entity[] shuffled;

    @Override
    void populate(IntStream order) {
        AshleyMovers movers = new AshleyMovers(ENTITIES);
        movers.spawn();
        shuffled = order.mapToObj(number -> movers.entities[number]).toArray(Entity[]::new);
    }

    @Override
    long sum() {
        long sum = 0;
        for (Entity entity : shuffled) {
            sum += (int) AshleyMovers.POSITIONS.get(entity).x;
        }
        return sum;
    }
}
