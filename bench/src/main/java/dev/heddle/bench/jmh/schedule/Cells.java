package dev.heddle.bench.jmh.schedule;

import dev.heddle.Query;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import java.util.Arrays;

/**
 * Numbered entities that hold one value each. Queries for different cells are provably disjoint, and so never conflict.
 */
public final class Cells {
    record Cell(long value) {}

    private final int count;
    private final Markers markers;

    public Cells(int count) {
        this.count = count;
        markers = new Markers(count);
    }

    /** Spawns every cell, at zero. */
    public void spawn(World world) {
        for (int number = 0; number < count; number++) {
            world.spawn(markers.mark(new Cell(0), number));
        }
    }

    /** A system that adds one to a cell. */
    public Runnable increment(SystemSetup system, int number) {
        Query query = select(system.query(), number);
        Write<Cell> cell = query.write(Cell.class);
        return () -> query.forEach(row -> cell.set(row, new Cell(cell.get(row).value() + 1)));
    }

    public long[] values(World world) {
        long[] values = new long[count];
        Arrays.setAll(values, number -> {
            Query query = select(world.query(), number);
            return query.read(Cell.class).get(query.single()).value();
        });
        return values;
    }

    Query select(Query query, int number) {
        return query.with(markers.present(number)).without(markers.absent(number));
    }
}
