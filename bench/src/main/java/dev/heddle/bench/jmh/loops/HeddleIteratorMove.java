package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;

/** Heddle's loop as a {@code for} statement. */
public class HeddleIteratorMove extends HeddleMove {
    @Override
    Runnable loop(Query movers, Write<Position> position, Read<Velocity> velocity) {
        return () -> {
            for (Row row : movers) {
                Position p = position.get(row);
                Velocity v = velocity.get(row);
                position.set(row, new Position(p.x() + v.dx(), p.y() + v.dy(), p.z() + v.dz()));
            }
        };
    }
}
