package dev.heddle.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.bench.Main;
import dev.heddle.bench.models.Epidemic;
import dev.heddle.bench.simulate.SimulateCommand;
import dev.heddle.experiment.Csv;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepCommandTest {
    @TempDir
    Path folder;

    private final StringWriter errors = new StringWriter();

    private int sweep(String model, String parameters, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), parameters);
        return Main.commandLine(new SimulateCommand())
                .setErr(new PrintWriter(errors))
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute(Stream.concat(
                                Stream.of(
                                        "sweep",
                                        model,
                                        "--params",
                                        file.toString(),
                                        "--out",
                                        folder.resolve("out.csv").toString()),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    @Test
    void theMeanAttackAgreesWithTheFinalSizeEquation() throws IOException {
        assertThat(sweep("epidemic", "Agents;Infected;R0\n10000;10;2,0\n", "--replicates", "40"))
                .isZero();
        assertThat(folder.resolve("out.csv"))
                .content()
                .startsWith("agents,infected,r0,replicate,seed,attack\n10000,10,2.0,1,")
                .hasLineCount(41);
        assertThat(Csv.read(folder.resolve("out.csv"), Epidemic.Result.class).stream()
                        .collect(Collectors.averagingDouble(Epidemic.Result::attack)))
                .isCloseTo(0.797, within(0.005));
    }

    @ParameterizedTest
    @CsvSource({"schelling, happy", "flocking, alignment", "wolf-sheep, 'sheepLeft,wolvesLeft,grass'"})
    void eachModelRunsAndIsPlotted(String model, String results) throws IOException {
        assertThat(sweep(
                        model,
                        "steps\n1\n3\n",
                        "--plot",
                        folder.resolve("plot.png").toString()))
                .isZero();
        assertThat(folder.resolve("out.csv"))
                .content()
                .contains(",replicate,seed," + results + "\n")
                .hasLineCount(3);
        assertThat(folder.resolve("plot.png")).isNotEmptyFile();
    }

    @Test
    void wrongInputIsOneLineAndLosesNothing() throws IOException {
        assertThat(sweep("epidemic", "agents,infected,r0\n10,11,2\n")).isEqualTo(2);
        assertThat(sweep("epidemic", "agents,infected,r0\n")).isEqualTo(2);
        assertThat(sweep("boids", "")).isEqualTo(2);
        assertThat(sweep("epidemic", "kept", "--plot", folder.resolve("in.csv").toString()))
                .isEqualTo(2);
        assertThat(errors.toString())
                .hasLineCount(4)
                .containsSubsequence("line 2: infected is 11", "no row", "no model 'boids'", "given twice");
        assertThat(folder.resolve("in.csv")).hasContent("kept");
    }
}
