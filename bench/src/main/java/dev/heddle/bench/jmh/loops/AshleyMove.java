package dev.heddle.bench.jmh.loops;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import dev.heddle.bench.jmh.loops.Movers.Position;
import dev.heddle.bench.jmh.loops.Movers.Velocity;
import java.util.stream.IntStream;

/** Ashley with a family, mappers and a loop by index. */
@SuppressWarnings("NullAway.Init")
public class AshleyMove extends MoveState {
    private static final ComponentMapper<Position> POSITIONS = ComponentMapper.getFor(Position.class);
    private static final ComponentMapper<Velocity> VELOCITIES = ComponentMapper.getFor(Velocity.class);

    private static final class Move extends AshleyLoop {
        Move() {
            super(Family.all(Position.class, Velocity.class).get());
        }

        @Override
        public void update(float deltaTime) {
            for (int index = 0, size = members.size(); index < size; index++) {
                Entity entity = members.get(index);
                POSITIONS.get(entity).add(VELOCITIES.get(entity));
            }
        }
    }

    private Engine engine;

    @Override
    void populate() {
        engine = Worlds.ashley(new Move());
        for (int index = 0; index < entities; index++) {
            engine.addEntity(new Entity().add(new Position()).add(new Velocity()));
        }
    }

    @Override
    void runFrame() {
        engine.update(0);
    }

    @Override
    long countAt(float x, float y, float z) {
        return IntStream.range(0, entities)
                .mapToObj(engine.getEntities()::get)
                .filter(entity -> POSITIONS.get(entity).isAt(x, y, z))
                .count();
    }
}
