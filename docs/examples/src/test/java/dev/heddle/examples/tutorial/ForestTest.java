package dev.heddle.examples.tutorial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.experiment.Csv;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForestTest {
    @TempDir
    Path folder;

    @Test
    void onlyADenseForestBurnsDown() throws Exception {
        record End(double density, int step, double burnt) {}
        Files.writeString(folder.resolve("forests.csv"), "Density\n0,4\n0,8\n");
        OneFire.overTime(folder);
        assertThat(Csv.read(folder.resolve("series.csv"), End.class))
                .filteredOn(row -> row.step == 150)
                .hasSize(20)
                .allMatch(row -> row.density < 0.59 ? row.burnt < 0.2 : row.burnt > 0.9);
        assertThat(folder.resolve("series.png")).isNotEmptyFile();
    }

    @Test
    void bothFilesTellOfTheSameFire() throws Exception {
        record Seen(int step, boolean green) {}
        OneFire.collect(folder);
        assertThat(Csv.read(folder.resolve("damage.csv"), Forest.Damage.class))
                .hasSize(51)
                .last()
                .extracting(Forest.Damage::burnt, InstanceOfAssertFactories.DOUBLE)
                .isCloseTo(
                        Csv.read(folder.resolve("trees.csv"), Seen.class).stream()
                                .filter(tree -> tree.step == 50)
                                .collect(Collectors.averagingInt(tree -> tree.green ? 0 : 1)),
                        within(1e-9));
        assertThat(folder.resolve("forest.png")).isNotEmptyFile();
    }
}
