package dev.heddle.bench.simulate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heddle.bench.Main;
import dev.heddle.profile.Bottleneck;
import dev.heddle.profile.Profile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateFilesTest {
    private static final int FRAMES = 5;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final List<Measurement> warmUps = new ArrayList<>();
    private final List<Measurement> timed = new ArrayList<>();
    private Runnable duringRuns = () -> {};
    private int cores = 2;

    @Test
    void writesEachFileAndPrintsItsAbsolutePath() throws IOException {
        Path report = Files.writeString(folder.resolve("my report.html"), "old");
        Path trace = folder.resolve("trace.json");
        Path picture = Path.of("target", folder.getFileName() + ".png");
        try {
            assertThat(simulate("1,2", "--report", report, "--trace", trace, "--picture", picture))
                    .isZero();

            assertThat(report)
                    .content()
                    .startsWithIgnoringCase("<!doctype html>")
                    .contains("heddle.space.index PREY");
            assertThat(trace).content().contains("traceEvents", "heddle.space.index PREY");
            assertThat(ImageIO.read(picture.toFile())).isNotNull();
            assertThat(out.toString())
                    .contains(
                            report.toString(),
                            trace.toString(),
                            picture.toAbsolutePath().toString());
        } finally {
            Files.deleteIfExists(picture);
        }
    }

    @ParameterizedTest
    @CsvSource({"--report", "--trace"})
    void everyRunIsProfiledAlike(String option) {
        simulate("1,2,4", option, folder.resolve("file"));

        assertThat(timed).hasSize(3).allMatch(run -> profileOf(run).frames().runs() == FRAMES);
        assertThat(warmUps).isNotEmpty().allMatch(run -> run.profile() != null);
    }

    @Test
    void aPictureAloneProfilesNothingAndCopiesOneWorld() {
        assertThat(simulate("1,2,4", "--picture", folder.resolve("world.png"))).isZero();

        assertThat(timed).allMatch(run -> run.profile() == null);
        assertThat(timed)
                .filteredOn(run -> run.scene() != null)
                .extracting(Measurement::threads)
                .containsExactly(2);
        assertThat(out.toString()).doesNotContain("predict", "holds");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,2,4 | 2 | 1", "1,2,4 | 3 | 1", "4,1,2 | 8 | 0", "4,2,3 | 1 | 1", "2,2 | 2 | 0"})
    void theFilesComeFromTheMostThreadsThatFitOrElseTheFewest(String threads, int machineCores, int index)
            throws IOException {
        cores = machineCores;
        simulate(threads, "--trace", folder.resolve("trace"));

        profileOf(timed.get(index)).writeTrace(folder.resolve("expected"));
        assertThat(folder.resolve("trace")).hasSameBinaryContentAs(folder.resolve("expected"));
        assertThat(out.toString())
                .contains("From the run on " + timed.get(index).threads() + " thread");
    }

    @ParameterizedTest
    @CsvSource({"1", "2"})
    void thePredictionIsFromTheFirstRunAndAgainstIt(int first) {
        simulate(first + ",4", "--report", folder.resolve("report"));

        Profile profile = profileOf(timed.get(0));
        double gain = profile.predictedSpeedUp(4) / profile.predictedSpeedUp(first);
        assertThat(out.toString().replaceAll(" +", " "))
                .contains("speed-up predicted checksum", "1.00x 1.00x")
                .containsPattern(String.format(Locale.ROOT, "(?m)^ 4 .*x %.2fx [0-9a-f]{16}", gain));
    }

    @Test
    void showsTheTopThreeBottlenecksOfTheReportsRun() {
        cores = 8;
        simulate("1,8", "--report", folder.resolve("report"));

        List<String> top = profileOf(timed.get(1)).bottlenecks(8).stream()
                .limit(3)
                .map(Bottleneck::description)
                .toList();
        assertThat(out.toString()
                        .lines()
                        .filter(line -> line.matches("  \\d+\\. .*"))
                        .map(line -> line.substring(5)))
                .isNotEmpty()
                .containsExactlyElementsOf(top);
    }

    @ParameterizedTest
    @CsvSource({
        "missing/world.png, there is no folder",
        "kept/world.png, there is no folder",
        "., is a folder",
        "kept, is the same file as --report",
        "./new, is the same file as --trace"
    })
    void refusesAFileBeforeRunningAndChangesNothing(String picture, String problem) throws IOException {
        Path kept = Files.writeString(folder.resolve("kept"), "precious");

        int status =
                simulate("1", "--report", kept, "--trace", folder.resolve("new"), "--picture", folder.resolve(picture));

        assertRefused(status, "--picture " + folder.resolve(picture), problem);
        assertThat(kept).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }

    @Test
    void refusesANameThatTheFileSystemWillNotTake() {
        assertRefused(simulate("1", "--trace", folder.resolve("x".repeat(300))), "--trace", "cannot be written");
    }

    @Test
    void refusesAReadOnlyFile() throws IOException {
        Path locked = Files.writeString(folder.resolve("locked"), "precious");
        assumeFalse(!locked.toFile().setReadOnly() || Files.isWritable(locked), "This user may write any file.");

        assertRefused(simulate("1", "--trace", locked), "--trace", "permission is denied");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege there.")
    void seesThroughALinkToAFileThatDoesNotExistYet() throws IOException {
        Path target = folder.resolve("target");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);

        assertRefused(simulate("1", "--report", link, "--trace", target), "--trace", "same file as --report");
        assertThat(folder.toFile().list()).containsExactly("link");
    }

    @Test
    void aLateFailureKeepsTheTableAndTheOtherFiles() throws IOException {
        Path doomed = Files.createDirectory(folder.resolve("doomed"));
        Path report = doomed.resolve("report");
        Path trace = folder.resolve("trace");
        duringRuns = () -> doomed.toFile().delete();

        assertThat(simulate("1,2", "--report", report, "--trace", trace)).isEqualTo(2);

        assertThat(out.toString())
                .contains("frames/s", "The checksums match", trace.toString())
                .doesNotContain(report.toString());
        assertThat(err.toString()).contains("error: --report " + report + " was not written: its folder is missing");
        assertThat(trace).isNotEmptyFile();
    }

    private void assertRefused(int status, String culprit, String problem) {
        assertThat(status).isEqualTo(2);
        assertThat(err.toString())
                .hasLineCount(1)
                .startsWith("error: " + culprit)
                .contains(problem);
        assertThat(out.toString()).isEmpty();
        assertThat(warmUps).isEmpty();
    }

    private static Profile profileOf(Measurement run) {
        return requireNonNull(run.profile());
    }

    private int simulate(String threadCounts, Object... options) {
        Runner brief = (workload, threads, extras, framesDone) -> {
            duringRuns.run();
            Measurement run = new TimedRunner().run(new Workload(200, FRAMES, 1), threads, extras, framesDone);
            (workload.frames() == FRAMES ? timed : warmUps).add(run);
            return run;
        };
        Stream<Object> common = Stream.of("simulate", "--frames", FRAMES, "--threads", threadCounts);
        return Main.commandLine(new SimulateCommand(brief, Long.MAX_VALUE, cores))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(common, Stream.of(options))
                        .map(String::valueOf)
                        .toArray(String[]::new));
    }
}
