package dev.heddle.examples;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.RandomStream;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.space.Cells;
import dev.heddle.space.Grid;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;
import dev.heddle.space.Space;
import dev.heddle.space.Turns;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.MarsagliaTsangWangDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;

/** Spaces, turns and random streams. */
final class Agents {
    record Position(double x, double y) {}

    record Opinion(double value) {}

    record Cell(int x, int y) {}

    record Fox() {}

    record Hare() {}

    record Colony(int ants) {}

    static final Space<Position> SQUARE = Space.plane("square", Position.class, Position::x, Position::y)
            .wrapping(100, 100)
            .carrying(Opinion.class);

    static Runnable persuade(SystemSetup system) {
        Nearby<Position> nearby = SQUARE.simultaneous(system);
        NeighbourRead<Opinion> theirs = nearby.read(Opinion.class);
        Query people = system.query().with(Position.class);
        Write<Opinion> opinion = people.write(Opinion.class);
        return () -> people.parallelForEach(row -> {
            double sum = opinion.get(row).value();
            int voices = 1;
            for (Neighbour other : nearby.within(row.entity(), 5)) {
                sum += theirs.get(other).value();
                voices++;
            }
            opinion.set(row, new Opinion(sum / voices));
        });
    }

    static final Grid<Cell> HARES =
            Grid.of("hares", 50, 50, Cell.class, Cell::x, Cell::y, Cell::new).where(query -> query.with(Hare.class));

    static Runnable hunt(SystemSetup system) {
        Turns turns = Turns.of(system);
        Cells<Cell> hares = HARES.oneAtATime(turns);
        Query foxes = system.query().with(Fox.class);
        Read<Cell> cell = foxes.read(Cell.class);
        RandomGenerator random = system.random();
        return () -> turns.forEach(foxes, row -> {
            Entity meal = hares.moore(cell.get(row), 1).random(random);
            if (meal != null) {
                turns.world().despawn(meal); // No later fox finds it.
            }
        });
    }

    static Runnable breed(SystemSetup system) {
        RandomStream deaths = system.randomStream("deaths");
        RandomStream births = system.randomStream("births");
        Query colonies = system.query();
        Write<Colony> colony = colonies.write(Colony.class);
        return () -> colonies.parallelForEach(row -> {
            int ants = colony.get(row).ants();
            int died = MarsagliaTsangWangDiscreteSampler.Binomial.of(deaths.of(row)::nextLong, ants, 0.1)
                    .sample();
            int born = PoissonSampler.of(births.of(row)::nextLong, 20).sample();
            colony.set(row, new Colony(ants - died + born));
        });
    }

    private Agents() {}
}
