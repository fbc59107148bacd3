package dev.heddle.bench.jmh.loops;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.heddle.bench.jmh.loops.Movers.Position;
import dev.heddle.bench.jmh.loops.Movers.Velocity;
import java.util.List;
import java.util.stream.IntStream;

/** Artemis-odb with the loop written out over mappers, which is what its optimising build plugin makes of a system. */
@SuppressWarnings("NullAway.Init")
public class ArtemisMove extends MoveState {
    private static final class Move extends BaseEntitySystem {
        private ComponentMapper<Position> positions;
        private ComponentMapper<Velocity> velocities;

        Move() {
            super(Aspect.all(List.of(Position.class, Velocity.class)));
        }

        @Override
        protected void processSystem() {
            IntBag members = subscription.getEntities();
            int[] ids = members.getData();
            for (int index = 0, size = members.size(); index < size; index++) {
                int id = ids[index];
                positions.get(id).add(velocities.get(id));
            }
        }
    }

    private World world;

    @Override
    void populate() {
        world = Worlds.artemis(entities, new Move());
        Archetype mover =
                new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
        for (int index = 0; index < entities; index++) {
            world.create(mover);
        }
    }

    @Override
    void runFrame() {
        world.process();
    }

    @Override
    long countAt(float x, float y, float z) {
        return IntStream.range(0, entities)
                .mapToObj(world.getMapper(Position.class)::get)
                .filter(p -> p.isAt(x, y, z))
                .count();
    }
}
