package dev.heddle.bench.ecosystem;

import dev.heddle.Column;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Velocity;

/** The system that rebuilds a species' grid. */
final class Indexing {
    private Indexing() {}

    static Runnable index(SystemSetup system, Species species, Class<? extends Grid> gridType) {
        Query animals = species.select(system.query());
        Read<Position> position = animals.read(Position.class);
        Read<Velocity> velocity = animals.read(Velocity.class);
        Column<float[]> xColumn = position.column("x", float[].class);
        Column<float[]> yColumn = position.column("y", float[].class);
        Column<float[]> dxColumn = velocity.column("dx", float[].class);
        Column<float[]> dyColumn = velocity.column("dy", float[].class);
        WriteResource<? extends Grid> index = system.writeResource(gridType);
        return () -> {
            Grid grid = index.get();
            grid.clear();
            animals.forEachBatch(batch -> {
                float[] x = xColumn.array(batch);
                float[] y = yColumn.array(batch);
                for (int i = batch.start(), end = batch.end(); i < end; i++) {
                    grid.count(x[i], y[i]);
                }
            });
            grid.allot();
            animals.forEachBatch(batch -> {
                float[] x = xColumn.array(batch);
                float[] y = yColumn.array(batch);
                float[] dx = dxColumn.array(batch);
                float[] dy = dyColumn.array(batch);
                for (int i = batch.start(), end = batch.end(); i < end; i++) {
                    grid.place(batch.entity(i).bits(), x[i], y[i], dx[i], dy[i]);
                }
            });
        };
    }
}
