package dev.heddle.examples.tutorial;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.examples.tutorial.Forest.Cell;
import dev.heddle.examples.tutorial.Forest.Damage;
import dev.heddle.examples.tutorial.Forest.Green;
import dev.heddle.experiment.Csv;
import dev.heddle.experiment.DataCollector;
import dev.heddle.experiment.LinePlot;
import dev.heddle.experiment.SpacePlot;
import dev.heddle.experiment.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the manual shows of collecting and plotting, on the forest. */
final class OneFire {
    private OneFire() {}

    static void collect(Path folder) throws IOException {
        try (DataCollector data = new DataCollector()
                        .model(folder.resolve("damage.csv"), 1, Damage.class, Forest::measure)
                        .agents(
                                folder.resolve("trees.csv"),
                                50,
                                Cell.class,
                                Tree.class,
                                (world, tree) -> new Tree(world.get(tree, Cell.class), world.has(tree, Green.class)));
                App app = App.builder()
                        .addPlugin(new Forest(60, 0.62))
                        .addPlugin(data)
                        .build()) {
            app.step(50);
            draw(app.world(), folder.resolve("forest.png"));
        }
    }

    record Tree(@Nullable Cell cell, boolean green) {}

    static void draw(World world, Path png) throws IOException {
        Query trees = world.query();
        Read<Cell> cell = trees.read(Cell.class);
        Read<Green> green = trees.readOptional(Green.class);
        SpacePlot.of(60, 60)
                .add(
                        trees,
                        row -> green.has(row) ? "standing" : "burnt",
                        row -> cell.get(row).x() + 0.5,
                        row -> cell.get(row).y() + 0.5)
                .writeTo(png);
    }

    static void overTime(Path folder) throws IOException, InterruptedException {
        List<Forest> forests = Csv.read(folder.resolve("forests.csv"), new Forest(60, 0.6));
        Sweep.of(forests, forest -> forest, Damage.class, Forest::measure)
                .steps(150)
                .every(1)
                .replicates(10)
                .commonSeeds()
                .run(folder.resolve("series.csv"));
        LinePlot.of(folder.resolve("series.csv"), "step", "burnt")
                .splitBy("density")
                .writeTo(folder.resolve("series.png"));
    }
}
