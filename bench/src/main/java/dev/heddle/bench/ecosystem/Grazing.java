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

    /** The prey in a cell get a mouthful each, or equal shares if there is not enough. The sated waste theirs. */
    static Runnable graze(SystemSetup system) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Write<Energy> energy = prey.write(Energy.class);
        ReadResource<Grass> grass = system.readResource(Grass.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        return () -> {
            float[] amounts = grass.get().amounts;
            Grid grid = index.get();
            prey.parallelForEach(row -> {
                Position at = position.get(row);
                int cell = grid.terrain.cellAt(at.x(), at.y());
                float share = Math.min(Rules.MOUTHFUL, amounts[cell] / grid.occupants(cell));
                energy.set(
                        row,
                        new Energy(Math.min(Rules.SATED_ENERGY, energy.get(row).amount() + share)));
            });
        };
    }

    /** Each cell loses what was grazed, and grows as the weather and the season allow. */
    static Runnable growGrass(SystemSetup system) {
        WriteResource<Grass> grass = system.writeResource(Grass.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        ReadResource<Weather> weather = system.readResource(Weather.class);
        ReadResource<Climate> climate = system.readResource(Climate.class);
        return () -> {
            float[] amounts = grass.get().amounts;
            Grid grid = index.get();
            float growth =
                    Rules.GRASS_GROWTH * weather.get().growth() * climate.get().growth();
            for (int cell = 0; cell < amounts.length; cell++) {
                float left = Math.max(0, amounts[cell] - Rules.MOUTHFUL * grid.occupants(cell));
                amounts[cell] = Math.min(Rules.GRASS_LIMIT, left + growth);
            }
        };
    }
}
