package dev.heddle.bench.jmh.loops;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.heddle.bench.ecosystem.dominion.Dominions;
import dev.heddle.bench.jmh.loops.Movers.Position;
import dev.heddle.bench.jmh.loops.Movers.Velocity;

/** Dominion by its fastest path: components without their entities, through an iterator. */
@SuppressWarnings("NullAway.Init")
public class DominionMove extends MoveState {
    private Results<Results.With2<Position, Velocity>> movers;

    @Override
    void populate() {
        Dominion dominion = Dominions.create();
        for (int index = 0; index < entities; index++) {
            dominion.createEntity(new Position(), new Velocity());
        }
        movers = dominion.findCompositionsWith(Position.class, Velocity.class);
    }

    @Override
    void runFrame() {
        for (Results.With2<Position, Velocity> mover : movers) {
            mover.comp1().add(mover.comp2());
        }
    }

    @Override
    long countAt(float x, float y, float z) {
        return movers.stream().filter(mover -> mover.comp1().isAt(x, y, z)).count();
    }
}
