package dev.heddle.bench.jmh.structure;

import com.artemis.EntitySubscription;
import com.artemis.World;
import dev.heddle.bench.jmh.structure.ArtemisMovers.Position;
import dev.heddle.bench.jmh.structure.ArtemisMovers.Velocity;
import java.util.stream.LongStream;

/** Artemis-odb spawning from an archetype, which is also its fastest route for many entities. */
final class ArtemisSpawn implements Change {
    private final ArtemisMovers movers;
    private final EntitySubscription moving;

    ArtemisSpawn(int count) {
        movers = new ArtemisMovers(count);
        moving = movers.subscribe(Velocity.class);
    }

    @Override
    public void apply() {
        movers.spawn();
    }

    @Override
    public void undo() {
        World world = movers.world;
        for (int id : movers.ids) {
            world.delete(id);
        }
        world.process();
    }

    @Override
    public LongStream matches() {
        return ArtemisMovers.idsOf(moving).mapToLong(id -> {
            Position p = movers.positions.get(id);
            Velocity v = movers.velocities.get(id);
            return Marks.ofMover(p.x, p.y, p.z, v.dx, v.dy, v.dz);
        });
    }
}
