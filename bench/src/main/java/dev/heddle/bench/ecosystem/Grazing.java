package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Position;

/**
 * The systems that turn grass into energy. Prey work out their share of a cell without changing it, so that they can
 * graze in parallel; the grass pays for all the shares afterwards.
 */
final class Grazing {
    private Grazing() {}

    static Runnable graze(SystemSetup system) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Write<Energy> energy = prey.write(Energy.class);
        ReadResource<Grass> grass = system.readResource(Grass.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        return () -> {
            Grass pasture = grass.get();
            Grid grid = index.get();
            prey.parallelForEach(row -> {
                Position at = position.get(row);
                float before = energy.get(row).amount();
                energy.set(row, new Energy(pasture.energyAfterGrazing(before, at.x(), at.y(), grid)));
            });
        };
    }

    static Runnable growGrass(SystemSetup system) {
        WriteResource<Grass> grass = system.writeResource(Grass.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        ReadResource<Weather> weather = system.readResource(Weather.class);
        ReadResource<Climate> climate = system.readResource(Climate.class);
        return () -> grass.get().regrow(index.get(), weather.get(), climate.get());
    }
}
