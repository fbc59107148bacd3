package dev.heddle.bench.jmh.structure;

import dev.dominion.ecs.api.Entity;
import dev.heddle.bench.jmh.structure.DominionMovers.Position;
import java.util.stream.IntStream;

/** Dominion asking the entity itself, its only way to look a component up. */
@SuppressWarnings("NullAway.Init")
public class DominionLookup extends LookupState {
    private Entity[] shuffled;

    @Override
    void populate(IntStream order) {
        DominionMovers movers = new DominionMovers(ENTITIES);
        movers.spawn();
        shuffled = order.mapToObj(number -> movers.entities[number]).toArray(Entity[]::new);
    }

    @Override
    long sum() {
        long sum = 0;
        for (Entity entity : shuffled) {
            sum += (int) entity.get(Position.class).x();
        }
        return sum;
    }
}
