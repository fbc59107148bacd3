package dev.heddle.bench.jmh.structure;

import com.artemis.ComponentMapper;
import dev.heddle.bench.jmh.structure.ArtemisMovers.Position;
import java.util.stream.IntStream;

/** Artemis-odb looking up by id, through a mapper. */
@SuppressWarnings("NullAway.Init")
public class ArtemisLookup extends LookupState {
    private ComponentMapper<Position> positions;
    private int[] shuffled;

    @Override
    void populate(IntStream order) {
        ArtemisMovers movers = new ArtemisMovers(ENTITIES);
        movers.spawn();
        positions = movers.positions;
        shuffled = order.map(number -> movers.ids[number]).toArray();
    }

    @Override
    long sum() {
        long sum = 0;
        for (int id : shuffled) {
            sum += (int) positions.get(id).x;
        }
        return sum;
    }
}
