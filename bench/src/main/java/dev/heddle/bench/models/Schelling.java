package dev.heddle.bench.models;

import static java.util.Objects.requireNonNull;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.Cells;
import dev.heddle.space.Grid;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;
import dev.heddle.space.Turns;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** Schelling's model of segregation: an agent with too few neighbours of its own group jumps to a random empty cell. */
public final class Schelling implements Plugin {
    public record Parameters(int size, int agents, int radius, int needed, int steps) {
        public static final Parameters SMALL = new Parameters(40, 1_000, 1, 3, 20);
        public static final Parameters LARGE = new Parameters(100, 8_000, 2, 8, 20);

        public Parameters {
            Checks.between("size", size, 1, 10_000);
            Checks.between("agents", agents, 1, size * size);
            Checks.between("radius", radius, 0, size);
            Checks.between("steps", steps, 0, Integer.MAX_VALUE);
        }
    }

    /** The share of agents who were happy at their last turn. */
    public record Result(double happy) {}

    public record Cell(int x, int y) {}

    public record Group(int number) {}

    record Mood(boolean happy) {}

    private final Parameters parameters;
    private final Grid<Cell> town;

    public Schelling(Parameters parameters) {
        this.parameters = parameters;
        town = Grid.of("town", parameters.size, parameters.size, Cell.class, Cell::x, Cell::y, Cell::new)
                .onePerCell()
                .carrying(Group.class);
    }

    @Override
    public void addTo(App.Builder app) {
        app.addSystem(Stage.STARTUP, "settle", this::settle).addSystem(Stage.FIXED_UPDATE, "move", this::move);
    }

    private Runnable settle(SystemSetup system) {
        Turns turns = Turns.of(system);
        Cells<Cell> cells = town.oneAtATime(turns);
        RandomGenerator random = system.random();
        return () -> turns.run(() -> {
            for (int agent = 0; agent < parameters.agents; agent++) {
                turns.world().spawn(requireNonNull(cells.randomEmpty(random)), new Group(agent % 2), new Mood(false));
            }
        });
    }

    private Runnable move(SystemSetup system) {
        Turns turns = Turns.of(system);
        Cells<Cell> cells = town.oneAtATime(turns);
        NeighbourRead<Group> theirs = cells.read(Group.class);
        Query agents = system.query();
        Read<Group> group = agents.read(Group.class);
        Write<Cell> cell = agents.write(Cell.class);
        Write<Mood> mood = agents.write(Mood.class);
        RandomGenerator random = system.random();
        return () -> turns.forEach(agents, row -> {
            int own = group.get(row).number();
            int alike = 0;
            for (Neighbour other : cells.moore(row.entity(), parameters.radius)) {
                alike += theirs.get(other).number() == own ? 1 : 0;
            }
            mood.set(row, new Mood(alike >= parameters.needed));
            Cell empty = alike >= parameters.needed ? null : cells.randomEmpty(random);
            if (empty != null) {
                cell.set(row, empty);
            }
        });
    }

    public static Result measure(World world) {
        Query agents = world.query();
        Read<Mood> mood = agents.read(Mood.class);
        return new Result(agents.parallelCollect(
                Collectors.averagingInt(row -> mood.get(row).happy() ? 1 : 0)));
    }
}
