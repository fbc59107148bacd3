package dev.heddle.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    record Drift(double speed) {}

    record Way(double length) {}

    record Line(double speed, int replicate, long seed, double length) {}

    private static final List<Drift> DRIFTS = List.of(new Drift(1), new Drift(2), new Drift(4));

    @TempDir
    Path folder;

    private static Plugin walk(Drift drift) {
        return app -> app.addResource(drift).addResource(new Way(0)).addSystem(Stage.FIXED_UPDATE, "walk", system -> {
            WriteResource<Way> way = system.writeResource(Way.class);
            ReadResource<Drift> pace = system.readResource(Drift.class);
            RandomGenerator random = system.random();
            return () -> way.set(new Way(way.get().length + pace.get().speed * random.nextDouble()));
        });
    }

    private static Sweep<Drift> sweep(List<Drift> drifts, Function<Drift, Plugin> model) {
        return Sweep.of(drifts, model, Way.class, world -> world.resource(Way.class))
                .steps(5)
                .replicates(4)
                .reportTo(Writer.nullWriter());
    }

    private static Sweep<Drift> sweep() {
        return sweep(DRIFTS, SweepTest::walk);
    }

    private Path out() {
        return folder.resolve("out.csv");
    }

    private String textOf(Sweep<Drift> sweep) throws Exception {
        assertThat(sweep.run(out())).isEmpty();
        return Files.readString(out());
    }

    private List<Line> linesOf(Sweep<Drift> sweep) throws Exception {
        assertThat(sweep.run(out())).isEmpty();
        return Csv.read(out(), Line.class);
    }

    @Test
    void theBytesAreTheSameAtAnyThreadCountAndNothingElseIsLeft() throws Exception {
        assertThat(textOf(sweep().threads(1)))
                .startsWith("speed,replicate,seed,length\n1.0,1,")
                .hasLineCount(13)
                .isEqualTo(textOf(sweep().threads(5)))
                .isNotEqualTo(textOf(sweep().seed(1)));
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void aRowsSeedRepeatsItsRun() throws Exception {
        List<Line> lines = linesOf(sweep());
        assertThat(lines)
                .map(Line::seed)
                .doesNotHaveDuplicates()
                .allMatch(seed -> seed >= 0 && seed < 1e15)
                .startsWith(72695260656616L);
        try (App app = App.builder()
                .seed(lines.get(6).seed)
                .addPlugin(walk(new Drift(2)))
                .build()) {
            app.step(5);
            assertThat(app.world().resource(Way.class).length).isEqualTo(lines.get(6).length);
        }
    }

    @Test
    void commonSeedsGiveEachParameterTheSameDraws() throws Exception {
        assertThat(linesOf(sweep().commonSeeds()).stream()
                        .map(line -> List.of(line.replicate, line.length / line.speed))
                        .distinct())
                .hasSize(4);
        assertThat(linesOf(sweep().commonSeeds()).stream().map(Line::length).distinct())
                .hasSize(12);
    }

    @Test
    void aSeriesHasTheStartEachIntervalAndTheEndOnce() throws Exception {
        record At(long step) {}
        for (Map.Entry<Integer, List<Long>> expected : Map.of(
                        5, List.of(0L, 2L, 4L, 5L), 4, List.of(0L, 2L, 4L), 0, List.of(0L))
                .entrySet()) {
            sweep(List.of(new Drift(1)), SweepTest::walk)
                    .replicates(1)
                    .every(2)
                    .until(world -> world.resource(Time.class).steps() == expected.getKey())
                    .run(out());
            assertThat(Csv.read(out(), At.class)).map(At::step).isEqualTo(expected.getValue());
        }
    }

    @Test
    void runsBranchFromASnapshotWithTheirOwnSeedsAndParameters() throws Exception {
        try (App warm = App.builder().addPlugin(walk(new Drift(1_000))).build()) {
            warm.step(10);
            double start = warm.world().resource(Way.class).length;
            assertThat(linesOf(sweep().branchFrom(Snapshot.take(warm), Drift.class)))
                    .allSatisfy(line -> assertThat(line.length - start).isStrictlyBetween(0.0, 5 * line.speed))
                    .map(Line::length)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aFailingRunIsReportedAndTheOthersGoOn() throws Exception {
        StringWriter report = new StringWriter();
        List<Sweep.Failure<Drift>> failures = sweep(
                        DRIFTS,
                        drift -> drift.speed != 2
                                ? walk(drift)
                                : app -> app.addSystem(Stage.FIXED_UPDATE, "trip", system -> () -> {
                                    throw new ArithmeticException("tripped");
                                }))
                .reportTo(report)
                .run(out());
        assertThat(failures).map(Sweep.Failure::replicate).containsExactly(1, 2, 3, 4);
        assertThat(report.toString())
                .contains(
                        "Replicate 3 of Drift[speed=2.0], with the seed "
                                + failures.get(2).seed(),
                        "tripped",
                        "12/12");
        assertThat(Csv.read(out(), Line.class))
                .isEqualTo(linesOf(sweep()).stream()
                        .filter(line -> line.speed != 2)
                        .toList());
    }

    @Test
    void aSweepInWhichAllRunsFailKeepsTheOldFile() throws Exception {
        String old = textOf(sweep());
        assertThat(sweep(DRIFTS, drift -> {
                            throw new ArithmeticException();
                        })
                        .run(out()))
                .hasSize(12);
        assertThat(out()).hasContent(old);
    }

    /** Leaves the progress of the first eight runs behind. */
    private Path interruptTheThirdDrift() {
        Thread caller = Thread.currentThread();
        Sweep<Drift> stopped = sweep(DRIFTS, drift -> {
            if (drift.speed == 4) {
                caller.interrupt();
            }
            return walk(drift);
        });
        // That run has no end, so only the interrupt can stop it.
        assertThatThrownBy(() -> stopped.steps(SweepTest::stepsOf).threads(1).run(out()))
                .isInstanceOf(InterruptedException.class);
        assertThat(out()).doesNotExist();
        return folder.resolve("out.csv.progress");
    }

    private static long stepsOf(Drift drift) {
        return drift.speed == 4 ? Long.MAX_VALUE : 5;
    }

    @Test
    void aSweepGoesOnFromWhereverItsProgressWasCut() throws Exception {
        byte[] progress = Files.readAllBytes(interruptTheThirdDrift());
        AtomicInteger runs = new AtomicInteger();
        Sweep<Drift> resumed = sweep(DRIFTS, drift -> {
                    runs.incrementAndGet();
                    return drift.speed != 4
                            ? walk(drift)
                            : app -> app.addPlugin(walk(drift)).addSystem(Stage.FIXED_LAST, "end", system -> {
                                Commands commands = system.commands();
                                return commands::closeApp;
                            });
                })
                .steps(SweepTest::stepsOf);
        String whole = textOf(resumed);
        assertThat(runs).hasValue(4);
        assertThat(whole).hasLineCount(13);
        List<Integer> redone = new ArrayList<>();
        for (int length = progress.length - 1; length >= 0; length -= 13) {
            Files.write(folder.resolve("out.csv.progress"), Arrays.copyOf(progress, length));
            runs.set(0);
            assertThat(textOf(resumed)).isEqualTo(whole);
            redone.add(runs.get());
        }
        assertThat(redone.stream().distinct()).containsExactly(5, 6, 7, 8, 9, 10, 11, 12);
        progress[progress.length - 7] ^= 1;
        Files.write(folder.resolve("out.csv.progress"), progress);
        assertThat(textOf(resumed)).isEqualTo(whole);
    }

    @Test
    void anotherSweepsProgressIsRefusedAndKept() throws Exception {
        Path progress = interruptTheThirdDrift();
        byte[] before = Files.readAllBytes(progress);
        for (Sweep<Drift> other : List.of(
                sweep().seed(1),
                sweep().replicates(5),
                sweep().commonSeeds(),
                sweep().every(1),
                sweep(DRIFTS.subList(0, 2), SweepTest::walk))) {
            assertThatIOException()
                    .isThrownBy(() -> other.steps(SweepTest::stepsOf).run(out()))
                    .withMessageContainingAll("other parameters", "delete it");
        }
        assertThatIOException().isThrownBy(() -> sweep().run(out())).withMessageContaining("other parameters");
        assertThat(progress).hasBinaryContent(before);
    }

    @Test
    void misuseNamesTheFix() throws IOException {
        assertThatIllegalStateException()
                .isThrownBy(() -> Sweep.of(DRIFTS, SweepTest::walk, Way.class, world -> null)
                        .run(out()))
                .withMessageContaining("steps, until");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sweep.of(DRIFTS, SweepTest::walk, Drift.class, world -> null)
                        .steps(1)
                        .run(out()))
                .withMessageContaining("Rename");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sweep().replicates(Integer.MAX_VALUE))
                .withMessageContaining("3333333");
        assertThatIOException()
                .isThrownBy(() -> sweep().run(folder.resolve("no/out.csv")))
                .withMessageContaining("existing folder");
        try (Journal other = new Journal(folder.resolve("out.csv.progress"), "", 1)) {
            other.add(0, "");
            assertThatIOException().isThrownBy(() -> sweep().run(out())).withMessageContaining("Another sweep");
        }
    }
}
