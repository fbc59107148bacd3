package dev.heddle.bench.jmh;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;

/** Dominion by its fastest path: components without their entities, through an iterator. */
@SuppressWarnings("NullAway.Init")
public class DominionMove extends MoveState {
    private static final class Position {
        float x;
        float y;
        float z;
    }

    private record Velocity(float dx, float dy, float dz) {}

    private Results<Results.With2<Position, Velocity>> movers;

    @Override
    void populate() {
        System.setProperty("dominion.show-banner", "false");
        Dominion dominion = Dominion.create();
        for (int index = 0; index < entities; index++) {
            dominion.createEntity(new Position(), new Velocity(DX, DY, DZ));
        }
        movers = dominion.findCompositionsWith(Position.class, Velocity.class);
    }

    @Override
    void runFrame() {
        for (Results.With2<Position, Velocity> mover : movers) {
            Position p = mover.comp1();
            Velocity v = mover.comp2();
            p.x += v.dx();
            p.y += v.dy();
            p.z += v.dz();
        }
    }

    @Override
    long countAt(float x, float y, float z) {
        return movers.stream()
                .map(Results.With2::comp1)
                .filter(p -> p.x == x && p.y == y && p.z == z)
                .count();
    }
}
