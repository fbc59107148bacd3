package dev.heddle.examples.installed;

import dev.heddle.experiment.Csv;
import dev.heddle.experiment.Sweep;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Sweeps a model, and prints how many rows it has written. */
public final class OnExperiment {
    record Herd(int size) {}

    private OnExperiment() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        record Count(int entities) {}
        Path file = Path.of("herds.csv");
        Sweep.of(
                        List.of(new Herd(1), new Herd(2), new Herd(3)),
                        herd -> app -> app.addResource(herd),
                        Count.class,
                        world -> new Count(world.resource(Herd.class).size()))
                .steps(1)
                .reportTo(Writer.nullWriter())
                .run(file);
        System.out.println(Csv.read(file, Count.class).size());
    }
}
