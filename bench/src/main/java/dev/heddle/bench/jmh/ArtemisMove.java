package dev.heddle.bench.jmh;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import java.util.List;
import java.util.stream.IntStream;

/** Artemis-odb with the loop written out over mappers, which is what its optimising build plugin makes of a system. */
@SuppressWarnings("NullAway.Init")
public class ArtemisMove extends MoveState {
    public static final class Position extends Component {
        float x;
        float y;
        float z;
    }

    public static final class Velocity extends Component {
        float dx = DX;
        float dy = DY;
        float dz = DZ;
    }

    private static final class Move extends BaseEntitySystem {
        private ComponentMapper<Position> positions;
        private ComponentMapper<Velocity> velocities;

        Move() {
            super(Aspect.all(List.of(Position.class, Velocity.class)));
        }

        @Override
        protected void processSystem() {
            IntBag movers = subscription.getEntities();
            int[] ids = movers.getData();
            for (int index = 0, size = movers.size(); index < size; index++) {
                Position p = positions.get(ids[index]);
                Velocity v = velocities.get(ids[index]);
                p.x += v.dx;
                p.y += v.dy;
                p.z += v.dz;
            }
        }
    }

    private World world;

    @Override
    void populate() {
        world = new World(new WorldConfiguration().expectedEntityCount(entities).setSystem(new Move()));
        for (int index = 0; index < entities; index++) {
            int id = world.create();
            world.getMapper(Position.class).create(id);
            world.getMapper(Velocity.class).create(id);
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
                .filter(p -> p.x == x && p.y == y && p.z == z)
                .count();
    }
}
