package dev.heddle.examples.tutorial;

import dev.heddle.experiment.*;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

class Study {
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        Object[] densities =
                IntStream.rangeClosed(20, 40).mapToObj(n -> n / 50.0).toArray();
        List<Forest> forests = Design.from(new Forest(0, 0))
                .values("size", 20, 60)
                .values("density", densities)
                .grid();

        Sweep.of(forests, forest -> forest, Forest.Damage.class, Forest::measure)
                .until(world -> Forest.measure(world).burning() == 0)
                .replicates(30)
                .run(folder.resolve("fires.csv"));

        LinePlot.of(folder.resolve("fires.csv"), "density", "burnt")
                .splitBy("size")
                .title("A fire crosses the forest above a density of about 0.59")
                .labels("Share of cells with a tree", "Share of trees burnt")
                .writeTo(folder.resolve("fires.png"));
    }
}
