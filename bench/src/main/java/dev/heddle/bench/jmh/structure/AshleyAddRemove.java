package dev.heddle.bench.jmh.structure;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.utils.ImmutableArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Ashley adding and removing a pooled component. */
final class AshleyAddRemove implements Change {
    public static final class Health implements Component {
        int points;
    }

    private static final ComponentMapper<Health> HEALTHS = ComponentMapper.getFor(Health.class);

    private final AshleyMovers movers;
    private final ImmutableArray<Entity> healthy;

    AshleyAddRemove(int count) {
        movers = new AshleyMovers(count);
        healthy = movers.family(Health.class);
        movers.spawn();
    }

    @Override
    public void apply() {
        Entity[] entities = movers.entities;
        for (int number = 0; number < entities.length; number++) {
            Health health = movers.engine.createComponent(Health.class);
            health.points = number;
            entities[number].add(health);
        }
    }

    @Override
    public void undo() {
        // A family searches its array from the front for each entity that leaves, so the first leaves soonest.
        for (int left = healthy.size(); left > 0; left--) {
            healthy.first().remove(Health.class);
        }
    }

    @Override
    public LongStream matches() {
        return IntStream.range(0, healthy.size())
                .mapToObj(healthy::get)
                .mapToLong(entity -> Marks.ofHealth(AshleyMovers.POSITIONS.get(entity).x, HEALTHS.get(entity).points));
    }
}
