package dev.heddle.bench.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.bench.Main;
import dev.heddle.bench.ecosystem.Census;
import dev.heddle.bench.ecosystem.Population;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SimulateCommandTest {
    private static final long HEAP_BYTES = 64L << 20;
    private static final Census CENSUS = new Census(new Population(1000, 500, 1, 300), new Population(60, 9, 2, 7));
    private static final Runner NEVER_RUNS = (workload, threads, extras, framesDone) -> {
        throw new AssertionError("Nothing should have run.");
    };

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void runsTheEcosystemAtEachThreadCount() {
        // Shortens the warm-up, which no assertion depends on.
        Runner brief = (workload, threads, extras, framesDone) -> new TimedRunner()
                .run(
                        new Workload(workload.entities(), Math.min(30, workload.frames()), workload.seed()),
                        threads,
                        extras,
                        framesDone);

        assertThat(execute(brief, "simulate --entities 320 --frames 30 --threads 1,2 --seed -5"))
                .isZero();

        assertThat(out.toString())
                .contains("320 animals, 30 frames, seed -5", "4 cores")
                .containsPattern("(?m)^ +1 .* 1\\.00x  ([0-9a-f]{16})\\R +2 .*x  \\1")
                .containsPattern("prey +300 ")
                .containsPattern("predators +20 ")
                .contains("The checksums match");
    }

    @Test
    void reportsTimesSpeedUpAndPopulations() {
        execute((workload, threads, extras, framesDone) -> measurement(threads, 0xABC), "simulate --threads 1,2");

        assertThat(out.toString().replaceAll(" +", " "))
                .contains(
                        "threads frames/s p50 ms p99 ms speed-up checksum",
                        "1 100.0 1.500 2.250 1.00x 0000000000000abc",
                        "2 200.0 1.500 2.250 2.00x 0000000000000abc",
                        "prey 1,000 500 1 300 1,201",
                        "predators 60 9 2 7 64");
    }

    @Test
    void warmsUpFirstAndShowsProgressAsPlainLinesOnStandardError() {
        Runner counting = (workload, threads, extras, framesDone) -> {
            for (int frame = 1; frame <= workload.frames(); frame++) {
                framesDone.accept(frame);
            }
            return measurement(threads, 0);
        };

        execute(counting, "simulate --frames 7 --threads 1,2");

        assertThat(err.toString().lines().map(line -> line.replaceAll(" +\\[#{40}]$", "")))
                .containsExactly(
                        "warming up, 2 threads", "warming up, 1 thread", "timing, 1 thread", "timing, 2 threads");
        assertThat(out.toString()).doesNotContain("#");
    }

    @Test
    void failsWhenChecksumsDiffer() {
        int status = execute(
                (workload, threads, extras, framesDone) -> measurement(threads, threads == 4 ? 1 : 0), "simulate");

        assertThat(status).isEqualTo(1);
        assertThat(out.toString())
                .contains("0000000000000001  DIFFERS", "FAILED")
                .containsOnlyOnce("DIFFERS");
    }

    @Test
    void claimsNoMatchForOneRun() {
        assertThat(execute((workload, threads, extras, framesDone) -> measurement(threads, 0), "simulate --threads 2"))
                .isZero();
        assertThat(out.toString()).contains("no checksums were compared");
    }

    @Test
    void helpListsTheCommand() {
        assertThat(execute(NEVER_RUNS, "--help")).isZero();
        assertThat(out.toString()).contains("Usage: heddle-bench", "simulate", "compare");
    }

    @Test
    void theCommandsHelpListsOptionsAndDefaults() {
        assertThat(execute(NEVER_RUNS, "simulate --help")).isZero();
        assertThat(out.toString())
                .contains(
                        "--entities",
                        "--frames",
                        "--threads",
                        "--seed",
                        "--report",
                        "--trace",
                        "--picture",
                        "Default: 1,2,4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                              | subcommand
            simulat                         | simulat
            simulate --speed 3              | --speed
            simulate --entities             | --entities
            simulate --entities many        | many
            simulate --entities 0           | --entities
            simulate --entities -5          | --entities
            simulate --entities 1000000     | heap of 64 MiB
            simulate --entities 2000000000  | at most
            simulate --entities 99999999999 | --entities
            simulate --frames 0             | --frames
            simulate --frames 1.5           | --frames
            simulate --threads=             | empty
            simulate --threads ,            | empty
            simulate --threads 1,,2         | --threads
            simulate --threads 1,0          | --threads
            simulate --threads 1025         | 1 to 1024
            simulate --seed x               | --seed
            """)
    void refusesABadOptionInOneLine(String arguments, String culprit) {
        assertThat(execute(NEVER_RUNS, arguments)).isEqualTo(2);
        assertThat(err.toString())
                .hasLineCount(1)
                .startsWith("error: ")
                .contains(culprit)
                .doesNotContain("Exception");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void explainsRunningOutOfHeapInASystem() {
        Runner starved = (workload, threads, extras, framesDone) -> {
            throw new SystemFailure("found", Stage.STARTUP, 0, new OutOfMemoryError());
        };

        assertThat(execute(starved, "simulate")).isEqualTo(2);
        assertThat(err.toString()).contains("too large for a heap").doesNotContain("OutOfMemoryError");
    }

    private int execute(Runner runner, String arguments) {
        return Main.commandLine(new SimulateCommand(runner, HEAP_BYTES, 4))
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.isEmpty() ? new String[0] : arguments.split(" ", -1));
    }

    private static Measurement measurement(int threads, long checksum) {
        return new Measurement(threads, 100.0 * threads, 1_500_000, 2_250_000, checksum, CENSUS, null, null);
    }
}
