package dev.heddle.bench.models;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.Cells;
import dev.heddle.space.Field;
import dev.heddle.space.Grid;
import dev.heddle.space.Turns;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** Wolves, sheep and grass on a grid. The sheep take their turns, then the wolves, and then the grass grows. */
public final class WolfSheep implements Plugin {
    public record Parameters(
            int size, int sheep, int wolves, int regrowth, double sheepBreed, double wolvesBreed, int steps) {
        public static final Parameters SMALL = new Parameters(25, 60, 40, 20, 0.2, 0.1, 100);
        public static final Parameters LARGE = new Parameters(100, 1_000, 500, 10, 0.4, 0.2, 100);

        public Parameters {
            Checks.between("size", size, 2, 10_000);
            Checks.between("sheep", sheep, 0, 100_000_000);
            Checks.between("wolves", wolves, 0, 100_000_000);
            Checks.between("regrowth", regrowth, 1, Integer.MAX_VALUE - 1);
            Checks.between("sheepBreed", sheepBreed, 0, 1);
            Checks.between("wolvesBreed", wolvesBreed, 0, 1);
            Checks.between("steps", steps, 0, Integer.MAX_VALUE);
        }
    }

    /** Who is alive, and in how many cells the grass is grown. */
    public record Result(int sheepLeft, int wolvesLeft, int grass) {}

    public static final int SHEEP_MEAL = 5;
    public static final int WOLF_MEAL = 13;

    public record Cell(int x, int y) {}

    record Energy(double amount) {}

    public record Sheep() {}

    record Wolf() {}

    /** Each cell's steps until its grass is grown. */
    record Grass(Field countdown) {}

    private final Parameters parameters;
    private final Grid<Cell> pasture;

    public WolfSheep(Parameters parameters) {
        this.parameters = parameters;
        pasture = Grid.of("pasture", parameters.size, parameters.size, Cell.class, Cell::x, Cell::y, Cell::new)
                .where(query -> query.with(Sheep.class));
    }

    @Override
    public void addTo(App.Builder app) {
        app.addResource(new Grass(pasture.newField()))
                .addSystem(Stage.STARTUP, "populate", this::populate)
                .addSystem(Stage.FIXED_UPDATE, "graze", this::graze)
                .addSystem(Stage.FIXED_UPDATE, "hunt", this::hunt)
                .addSystem(Stage.FIXED_UPDATE, "grow", WolfSheep::grow);
    }

    private Runnable populate(SystemSetup system) {
        World world = system.world();
        RandomGenerator random = system.random();
        IntFunction<Cell> anywhere =
                animal -> new Cell(random.nextInt(parameters.size), random.nextInt(parameters.size));
        return () -> {
            world.spawnBatch(
                    parameters.sheep,
                    anywhere,
                    animal -> new Energy(1 + random.nextInt(2 * SHEEP_MEAL)),
                    animal -> new Sheep());
            world.spawnBatch(
                    parameters.wolves,
                    anywhere,
                    animal -> new Energy(1 + random.nextInt(2 * WOLF_MEAL)),
                    animal -> new Wolf());
            Arrays.setAll(
                    world.resource(Grass.class).countdown.values(),
                    cell -> random.nextBoolean() ? 0 : 1 + random.nextInt(parameters.regrowth));
        };
    }

    private Runnable graze(SystemSetup system) {
        Turns turns = Turns.of(system);
        World world = turns.world();
        Query sheep = system.query().with(Sheep.class);
        Write<Cell> cell = sheep.write(Cell.class);
        Write<Energy> energy = sheep.write(Energy.class);
        WriteResource<Grass> grass = system.writeResource(Grass.class);
        RandomGenerator random = system.random();
        return () -> {
            Field countdown = grass.get().countdown;
            turns.forEach(sheep, row -> {
                Cell to = pasture.randomAdjacent(cell.get(row), random);
                double left = energy.get(row).amount - 1;
                if (countdown.get(to.x, to.y) == 0) {
                    countdown.set(to.x, to.y, parameters.regrowth);
                    left += SHEEP_MEAL;
                }
                if (left < 1) {
                    world.despawn(row.entity());
                    return;
                }
                if (random.nextDouble() < parameters.sheepBreed) {
                    left /= 2;
                    world.spawn(to, new Energy(left), new Sheep());
                }
                cell.set(row, to);
                energy.set(row, new Energy(left));
            });
        };
    }

    private Runnable hunt(SystemSetup system) {
        Turns turns = Turns.of(system);
        World world = turns.world();
        Cells<Cell> sheep = pasture.oneAtATime(turns);
        Query wolves = system.query().with(Wolf.class);
        Write<Cell> cell = wolves.write(Cell.class);
        Write<Energy> energy = wolves.write(Energy.class);
        RandomGenerator random = system.random();
        return () -> turns.forEach(wolves, row -> {
            Cell to = pasture.randomAdjacent(cell.get(row), random);
            double left = energy.get(row).amount - 1;
            Entity meal = sheep.at(to).random(random);
            if (meal != null) {
                world.despawn(meal);
                left += WOLF_MEAL;
            }
            if (left < 0) {
                world.despawn(row.entity());
                return;
            }
            if (random.nextDouble() < parameters.wolvesBreed) {
                left /= 2;
                world.spawn(to, new Energy(left), new Wolf());
            }
            cell.set(row, to);
            energy.set(row, new Energy(left));
        });
    }

    private static Runnable grow(SystemSetup system) {
        WriteResource<Grass> grass = system.writeResource(Grass.class);
        return () -> {
            double[] countdown = grass.get().countdown.values();
            for (int cell = 0; cell < countdown.length; cell++) {
                countdown[cell] = Math.max(0, countdown[cell] - 1);
            }
        };
    }

    public static Result measure(World world) {
        return new Result(
                world.query().with(Sheep.class).count(),
                world.query().with(Wolf.class).count(),
                (int) Arrays.stream(world.resource(Grass.class).countdown.values())
                        .filter(steps -> steps == 0)
                        .count());
    }
}
