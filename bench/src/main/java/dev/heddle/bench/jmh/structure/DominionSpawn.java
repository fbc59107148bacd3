package dev.heddle.bench.jmh.structure;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.heddle.bench.jmh.structure.DominionMovers.Position;
import dev.heddle.bench.jmh.structure.DominionMovers.Velocity;
import java.util.stream.LongStream;

/** Dominion spawning from a prepared composition. It defers nothing, and its queries need no upkeep. */
final class DominionSpawn implements Change {
    private final DominionMovers movers;

    DominionSpawn(int count) {
        movers = new DominionMovers(count);
    }

    @Override
    public void apply() {
        movers.spawn();
    }

    @Override
    public void undo() {
        Dominion dominion = movers.dominion;
        for (Entity entity : movers.entities) {
            dominion.deleteEntity(entity);
        }
    }

    @Override
    public LongStream matches() {
        return movers.dominion.findCompositionsWith(Position.class, Velocity.class).stream()
                .mapToLong(found -> {
                    Position p = found.comp1();
                    Velocity v = found.comp2();
                    return Marks.ofMover(p.x(), p.y(), p.z(), v.dx(), v.dy(), v.dz());
                });
    }
}
