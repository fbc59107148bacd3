package dev.heddle.bench.jmh.structure;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.utils.ImmutableArray;
import dev.heddle.bench.jmh.structure.AshleyMovers.Position;
import dev.heddle.bench.jmh.structure.AshleyMovers.Velocity;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Ashley spawning from its pools. */
final class AshleySpawn implements Change {
    private static final ComponentMapper<Velocity> VELOCITIES = ComponentMapper.getFor(Velocity.class);

    private final AshleyMovers movers;
    private final ImmutableArray<Entity> moving;

    AshleySpawn(int count) {
        movers = new AshleyMovers(count);
        moving = movers.family(Velocity.class);
    }

    @Override
    public void apply() {
        movers.spawn();
    }

    @Override
    public void undo() {
        // Removing them in the order of spawning would search Ashley's arrays for each.
        movers.engine.removeAllEntities();
    }

    @Override
    public LongStream matches() {
        return IntStream.range(0, moving.size()).mapToObj(moving::get).mapToLong(entity -> {
            Position p = AshleyMovers.POSITIONS.get(entity);
            Velocity v = VELOCITIES.get(entity);
            return Marks.ofMover(p.x, p.y, p.z, v.dx, v.dy, v.dz);
        });
    }
}
