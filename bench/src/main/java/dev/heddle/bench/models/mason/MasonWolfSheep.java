package dev.heddle.bench.models.mason;

import dev.heddle.bench.models.WolfSheep;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sim.field.grid.IntGrid2D;
import sim.field.grid.SparseGrid2D;
import sim.util.Bag;

/** {@link WolfSheep} with the sheep in a {@link SparseGrid2D}. Nobody looks for wolves, so they are in no field. */
@SuppressWarnings("serial") // Never checkpointed.
public final class MasonWolfSheep extends MasonModel {
    private static final class Animal {
        int x;
        int y;
        double energy;

        Animal(int x, int y, double energy) {
            this.x = x;
            this.y = y;
            this.energy = energy;
        }
    }

    private final WolfSheep.Parameters parameters;
    private final SparseGrid2D sheep;
    private final IntGrid2D countdown;
    private final Bag wolves = new Bag();
    private final Bag acting = new Bag();

    public MasonWolfSheep(WolfSheep.Parameters parameters, long seed) {
        super(seed);
        this.parameters = parameters;
        sheep = new SparseGrid2D(parameters.size(), parameters.size());
        countdown = new IntGrid2D(parameters.size(), parameters.size());
        IntStream.range(0, parameters.sheep()).forEach(number -> place(anywhere(WolfSheep.SHEEP_MEAL)));
        IntStream.range(0, parameters.wolves()).forEach(number -> wolves.add(anywhere(WolfSheep.WOLF_MEAL)));
        for (int[] line : countdown.field) {
            Arrays.setAll(line, cell -> random.nextBoolean() ? 0 : 1 + random.nextInt(parameters.regrowth()));
        }
    }

    private Animal anywhere(int meal) {
        return new Animal(
                random.nextInt(parameters.size()), random.nextInt(parameters.size()), 1 + random.nextInt(2 * meal));
    }

    private void place(Animal lamb) {
        sheep.setObjectLocation(lamb, lamb.x, lamb.y);
    }

    @Override
    void step() {
        drawOrder(sheep.allObjects);
        for (int index = 0; index < acting.numObjs; index++) {
            graze((Animal) acting.objs[index]);
        }
        drawOrder(wolves);
        wolves.clear();
        for (int index = 0; index < acting.numObjs; index++) {
            hunt((Animal) acting.objs[index]);
        }
        for (int[] line : countdown.field) {
            for (int cell = 0; cell < line.length; cell++) {
                line[cell] = Math.max(0, line[cell] - 1);
            }
        }
    }

    private void drawOrder(Bag animals) {
        acting.clear();
        acting.addAll(animals);
        acting.shuffle(random);
    }

    private void wander(Animal animal) {
        int x;
        int y;
        do {
            int way = random.nextInt(8);
            way += way >> 2;
            x = animal.x + way % 3 - 1;
            y = animal.y + way / 3 - 1;
        } while (x < 0 || y < 0 || x >= parameters.size() || y >= parameters.size());
        animal.x = x;
        animal.y = y;
        animal.energy--;
    }

    private void graze(Animal ewe) {
        wander(ewe);
        if (countdown.field[ewe.x][ewe.y] == 0) {
            countdown.field[ewe.x][ewe.y] = parameters.regrowth();
            ewe.energy += WolfSheep.SHEEP_MEAL;
        }
        if (ewe.energy < 1) {
            sheep.remove(ewe);
            return;
        }
        place(ewe);
        if (random.nextDouble() < parameters.sheepBreed()) {
            ewe.energy /= 2;
            place(new Animal(ewe.x, ewe.y, ewe.energy));
        }
    }

    private void hunt(Animal wolf) {
        wander(wolf);
        Bag here = sheep.getObjectsAtLocation(wolf.x, wolf.y);
        if (here != null && here.numObjs > 0) {
            sheep.remove(here.objs[random.nextInt(here.numObjs)]);
            wolf.energy += WolfSheep.WOLF_MEAL;
        }
        if (wolf.energy < 0) {
            return;
        }
        wolves.add(wolf);
        if (random.nextDouble() < parameters.wolvesBreed()) {
            wolf.energy /= 2;
            wolves.add(new Animal(wolf.x, wolf.y, wolf.energy));
        }
    }

    @Override
    public WolfSheep.Result measure() {
        return new WolfSheep.Result(sheep.allObjects.numObjs, wolves.numObjs, (int) Stream.of(countdown.field)
                .flatMapToInt(IntStream::of)
                .filter(steps -> steps == 0)
                .count());
    }
}
