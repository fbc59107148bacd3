package dev.heddle.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

class ScaleCommandTest {
    private static final Trial BRIEF = new Trial(0, 1, 2, 2);

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final List<Integer> measured = new ArrayList<>();

    /** On six cores, where the checksum differs at three threads. */
    private int run(String... args) {
        ScaleCommand command = new ScaleCommand(
                (trial, workload, threads) -> {
                    measured.add(threads);
                    return new Result(
                            workload, threads, 6e6 / threads, 0.9 * threads, threads, 0.0125 * 2, threads != 3);
                },
                6);
        return new CommandLine(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
    }

    @Test
    void itPrintsALineForEachWorkloadAndThreadCountUpToTheCores() {
        assertThat(run()).isZero();
        assertThat(measured).startsWith(1, 2, 4, 6).hasSize(16);
        assertThat(out.toString().replaceAll(" +", " "))
                .contains("| one large loop | 4 | 1.50 ms | 3.60 | 4.00 | 2.5% | same |");
    }

    @Test
    void itFailsIfAChecksumDiffers() {
        assertThat(run("--quick", "--threads", "2,3")).isOne();
        assertThat(out.toString()).contains("DIFFERS");
        assertThat(err.toString()).contains("checksums differ");
    }

    @Test
    void aPlotWithNoFolderIsRefusedBeforeAnythingRuns(@TempDir Path temp) {
        assertThat(run("--plot", temp.resolve("missing/plot.png").toString())).isEqualTo(2);
        assertThat(measured).isEmpty();
        assertThat(err.toString()).contains("folder that exists");
    }

    @Test
    void itDrawsThePlotOrSaysThatTheMachineHasNoFont(@TempDir Path temp) throws IOException {
        Path file = temp.resolve("plot.png");
        if (run("--plot", file.toString()) == 0) {
            assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(900);
        } else {
            assertThat(err.toString()).containsIgnoringCase("fontconfig head is null");
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachWorkloadEndsAsOnOneThread(Workload workload) {
        Result result = BRIEF.run(workload, 3);
        assertThat(result.agrees()).isTrue();
        assertThat(result.serialShare()).isStrictlyBetween(0.0, 1.1);
    }

    @Test
    void aTrialNoticesAWorkloadThatDependsOnItsThreads() {
        Result result = BRIEF.run(
                Workload.LARGE_LOOP,
                threads -> Load.of(App.builder().threads(threads).build(), () -> threads),
                2);
        assertThat(result.agrees()).isFalse();
    }
}
