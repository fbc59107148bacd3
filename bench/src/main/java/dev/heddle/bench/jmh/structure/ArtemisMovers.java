package dev.heddle.bench.jmh.structure;

import static dev.heddle.bench.jmh.structure.Marks.DX;
import static dev.heddle.bench.jmh.structure.Marks.DY;
import static dev.heddle.bench.jmh.structure.Marks.DZ;
import static dev.heddle.bench.jmh.structure.Marks.Y;
import static dev.heddle.bench.jmh.structure.Marks.Z;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbered entities with a position and a velocity, in Artemis-odb. They come from an archetype, and their components
 * are pooled, as its manual advises for those that are made often.
 */
final class ArtemisMovers {
    /** Spares Artemis the clearing of fields that each use sets anyway. */
    abstract static class Overwritten extends PooledComponent {
        @Override
        protected void reset() {}
    }

    public static final class Position extends Overwritten {
        float x;
        float y;
        float z;
    }

    public static final class Velocity extends Overwritten {
        float dx;
        float dy;
        float dz;
    }

    final World world;
    final ComponentMapper<Position> positions;
    final ComponentMapper<Velocity> velocities;
    final int[] ids;
    private final Archetype mover;

    ArtemisMovers(int count) {
        world = new World(new WorldConfiguration().expectedEntityCount(count));
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        ids = new int[count];
        mover = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    }

    void spawn() {
        for (int number = 0; number < ids.length; number++) {
            int id = world.create(mover);
            Position p = positions.get(id);
            p.x = number;
            p.y = Y;
            p.z = Z;
            Velocity v = velocities.get(id);
            v.dx = DX;
            v.dy = DY;
            v.dz = DZ;
            ids[number] = id;
        }
        world.process();
    }

    /** The ids of the entities with a position and this component, which the world keeps up to date from now on. */
    EntitySubscription subscribe(Class<? extends PooledComponent> other) {
        return world.getAspectSubscriptionManager().get(Aspect.all(List.of(Position.class, other)));
    }

    static IntStream idsOf(EntitySubscription subscription) {
        IntBag matched = subscription.getEntities();
        return Arrays.stream(matched.getData(), 0, matched.size());
    }
}
