package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Position;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** The system that turns grass into energy. */
final class Grazing {
    private Grazing() {}

    /**
     * Prey work out their share of a cell without changing it, so that they can graze in parallel. The grass pays for
     * all the shares afterwards.
     */
    static Runnable graze(SystemSetup system, Terrain terrain) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Write<Energy> energy = prey.write(Energy.class);
        WriteResource<Grass> grass = system.writeResource(Grass.class);
        ReadResource<Weather> weather = system.readResource(Weather.class);
        ReadResource<Climate> climate = system.readResource(Climate.class);
        return () -> {
            Grass pasture = grass.get();
            // Counting gives the same in any order.
            AtomicIntegerArray mouths = new AtomicIntegerArray(terrain.cells());
            prey.parallelForEach(row -> mouths.incrementAndGet(
                    terrain.cellAt(position.get(row).x(), position.get(row).y())));
            prey.parallelForEach(row -> {
                int cell =
                        terrain.cellAt(position.get(row).x(), position.get(row).y());
                energy.set(
                        row,
                        new Energy(pasture.energyAfterGrazing(energy.get(row).amount(), cell, mouths.get(cell))));
            });
            pasture.regrow(mouths::getPlain, weather.get(), climate.get());
        };
    }
}
