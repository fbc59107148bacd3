package dev.heddle.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.jmh.schedule.LayeredGraphBenchmark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CompareCommandTest {
    private static final Harness STEADY = timing(benchmark -> 100);

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final List<Case> forks = new ArrayList<>();

    private static Harness timing(ToDoubleFunction<Case> nanos) {
        return scoring(key -> List.of(nanos.applyAsDouble(key), nanos.applyAsDouble(key)));
    }

    private static Harness scoring(Function<Case, List<Double>> iterations) {
        return (benchmark, quick) -> {
            Map<Case, List<Double>> scores = new HashMap<>(Map.of(benchmark, iterations.apply(benchmark)));
            benchmark.counters().stream()
                    .map(benchmark::counter)
                    .forEach(key -> scores.put(key, iterations.apply(key)));
            return scores;
        };
    }

    private static Harness byMethod(Map<String, Integer> nanos) {
        return timing(benchmark -> nanos.get(benchmark.method()));
    }

    private int execute(Harness harness, String args) {
        Harness recording = (benchmark, quick) -> {
            forks.add(benchmark);
            return harness.runFork(benchmark, quick);
        };
        return new CommandLine(new CompareCommand(recording))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args.split(" "));
    }

    private List<String> tableLines() {
        return out.toString().lines().filter(line -> line.startsWith("|")).toList();
    }

    private List<List<String>> rows() {
        return tableLines().stream()
                .skip(2)
                .map(line -> Arrays.stream(line.substring(1).split("\\|"))
                        .map(String::strip)
                        .toList())
                .toList();
    }

    /** The cells after the row's name and work, joined by semicolons. */
    private String figuresOf(String name) {
        List<String> cells = rows().stream()
                .filter(row -> row.get(0).equals(name))
                .findFirst()
                .orElseThrow();
        return String.join("; ", cells.subList(2, cells.size())).strip();
    }

    @Test
    void aRowSetsHeddleAgainstTheBestPeerAndAMissIsNoFailure() {
        Harness harness = byMethod(
                Map.of("heddle", 11_000, "arrays", 10_000, "artemis", 99_000, "dominion", 77_000, "ashley", 88_000));
        assertThat(execute(harness, "move-10k")).isZero();
        assertThat(figuresOf("move-10k-arrays"))
                .isEqualTo("1.10 ± 0.00 ns/entity; arrays; 1.00 ± 0.00 ns/entity; time 1.10 ± 0.00; time <= 1.2; met;");
        assertThat(figuresOf("move-10k-peers"))
                .isEqualTo(
                        "1.10 ± 0.00 ns/entity; Dominion; 7.70 ± 0.00 ns/entity; speed 7.00 ± 0.00; speed >= 8; missed; Ashley 8.80, Artemis 9.90");
    }

    @ParameterizedTest
    @CsvSource({"150, 300, met, met", "151, 301, missed, missed"})
    void aTargetIsMetUpToItsBound(int heddle, int dominion, String time, String speed) {
        execute(
                byMethod(Map.of("heddle", heddle, "artemis", 100, "dominion", dominion)),
                "add-remove-artemis add-remove-dominion");
        assertThat(figuresOf("add-remove-artemis")).contains("time <= 1.5; " + time);
        assertThat(figuresOf("add-remove-dominion")).contains("speed >= 2; " + speed);
    }

    @Test
    void aRowWithoutATargetHasNoVerdict() {
        execute(STEADY, "change-detection");
        assertThat(figuresOf("change-detection")).endsWith("speed 1.00 ± 0.00; none; ;");
    }

    @Test
    void theParallelLoopsGainIsSetAgainstThatOfPlainThreads() {
        Map<String, Integer> nanos =
                Map.of("heddle1", 300_000, "heddle2", 200_000, "plain1", 240_000, "plain2", 120_000);
        execute(
                timing(benchmark ->
                        nanos.get(benchmark.method() + benchmark.params().get("threads"))),
                "parallel-loop");
        assertThat(figuresOf("parallel-loop"))
                .startsWith(
                        "1.50 ± 0.00 gain; plain threads; 2.00 ± 0.00 gain; speed 0.750 ± 0.000; speed >= 0.9; missed")
                .endsWith("Heddle 300 to 200 µs, plain threads 240 to 120 µs");
    }

    @Test
    void theLayeredGraphsGainIsSetAgainstItsCriticalPath() {
        double gain = 0.95 * LayeredGraphBenchmark.allowedSpeedUp(2);
        execute(
                timing(benchmark -> benchmark.params().get("threads").equals("1") ? 1000 * gain : 1000),
                "layered-graph");
        assertThat(figuresOf("layered-graph")).contains("critical path", "speed 0.950 ± 0.000; speed >= 0.9; met");
    }

    @Test
    void theProfilersCostIsPairedWithinEachForkSoThatSlowForksAddNoError() {
        Harness slowerEachFork = timing(key -> forks.size() * (key.method().equals("pair:on") ? 1.02e6 : 1e6));
        execute(slowerEachFork, "--rounds 3 profiler-cost-simulation");
        assertThat(forks).hasSize(3);
        assertThat(figuresOf("profiler-cost-simulation"))
                .startsWith("2.04 ± 2.53 ms; profiler off; 2.00 ± 2.48 ms; time 1.02 ± 0.00; time <= 1.03; met");
    }

    @ParameterizedTest
    @CsvSource({
        "9000, time 3.00 ± 0.00; none; ; adds 60.0 ± 0.0",
        "2970, time 0.990 ± 0.000; none; ; adds -0.300 ± 0.000"
    })
    void theProfilersCostPerSystemHasNoTarget(int on, String figures) {
        execute(byMethod(Map.of("pair", 1, "pair:on", on, "pair:off", 3000)), "profiler-cost-per-system");
        assertThat(figuresOf("profiler-cost-per-system")).endsWith(figures + " ns/system");
    }

    @ParameterizedTest
    @CsvSource({"1.35, 0.844, missed", "1.37, 0.856, met", "1.83, 1.14, met", "1.85, 1.16, missed"})
    void aPredictionMayErrByFifteenPercentEitherWay(double predicted, String ratio, String verdict) {
        Map<String, Double> scores =
                Map.of("turn", 1.0, "turn:predicted", predicted, "turn:oneThread", 8e5, "turn:twoThreads", 5e5);
        execute(timing(key -> scores.get(key.method())), "profiler-prediction-layers");
        assertThat(figuresOf("profiler-prediction-layers"))
                .startsWith(predicted + " ± 0.00 predicted; measured; 1.60 ± 0.00 gain; speed " + ratio)
                .endsWith("speed 1 ± 0.15; " + verdict + "; Heddle 800 to 500 µs");
    }

    @Test
    void casesThatAreComparedTakeTurnsAndASharedOneRunsOnceARound() {
        execute(STEADY, "--rounds 2 tiny-systems inbox");
        assertThat(forks)
                .extracting(Case::method)
                .containsExactly(
                        "heddle",
                        "heddleOneThread",
                        "dominion",
                        "heddle",
                        "heddleOneThread",
                        "dominion",
                        "heddle",
                        "jctools",
                        "heddle",
                        "jctools");
    }

    @Test
    void severalRoundsTakeTheirErrorFromTheForksMeans() {
        execute(scoring(benchmark -> List.of(10.0, 20.0, 30.0)), "--rounds 3 inbox");
        assertThat(figuresOf("inbox")).startsWith("20.0 ± 0.0 ns");
        assertThat(out.toString()).contains("95%", "the forks' means");
    }

    @Test
    void oneRoundTakesItsErrorFromTheIterations() {
        execute(scoring(benchmark -> List.of(10.0, 20.0, 30.0)), "--rounds 1 inbox");
        assertThat(figuresOf("inbox")).startsWith("20.0 ± 24.8 ns");
        assertThat(out.toString()).contains("one fork's iterations");
    }

    @ParameterizedTest
    @CsvSource({"inbox, 5, false", "--quick inbox, 1, true", "--quick --rounds 3 inbox, 3, true"})
    void optionsChooseTheRoundsAndTheirLength(String args, int rounds, boolean expectQuick) {
        List<Boolean> quickForks = new ArrayList<>();
        Harness harness = (benchmark, quick) -> {
            quickForks.add(quick);
            return STEADY.runFork(benchmark, quick);
        };
        execute(harness, args);
        assertThat(quickForks).hasSize(2 * rounds).containsOnly(expectQuick);
    }

    @Test
    void theOutputIsOneLineAndAnAlignedTableOfEveryRow() {
        execute(STEADY, "--quick");
        List<String> table = tableLines();
        assertThat(out.toString()).hasLineCount(2 + table.size()).startsWith("JDK " + Runtime.version());
        assertThat(table.get(1)).matches("(\\| -+ )+\\|");
        assertThat(table.stream().map(line -> line.replaceAll("[^|]", " ")).distinct())
                .hasSize(1);
        assertThat(rows()).hasSameSizeAs(Catalog.rows());
        assertThat(forks).doesNotHaveDuplicates();
        assertThat(err.toString()).hasLineCount(forks.size());
    }

    @Test
    void aWrongAnswerFailsTheCommandAndOnlyTheRowsThatNeedIt() {
        Harness harness = (benchmark, quick) -> {
            if (benchmark.method().equals("dominion")) {
                throw new Harness.Failure("3 systems did not run");
            }
            return STEADY.runFork(benchmark, quick);
        };
        assertThat(execute(harness, "tiny-systems")).isEqualTo(1);
        assertThat(err.toString()).contains("TinySystemsBenchmark.dominion failed: 3 systems did not run");
        assertThat(figuresOf("tiny-systems-dominion")).contains("FAILED");
        assertThat(figuresOf("tiny-systems-threads")).contains("met");
        assertThat(forks).extracting(Case::method).containsOnlyOnce("dominion");
    }

    @Test
    void filtersPickWholeWordsAndListingRunsNothing() {
        assertThat(execute(STEADY, "--list inbox move")).isZero();
        assertThat(rows())
                .extracting(row -> row.get(0))
                .containsExactly("move-10k-arrays", "move-10k-peers", "move-1m-arrays", "move-1m-peers", "inbox");
        assertThat(forks).isEmpty();
    }

    @Test
    void anUnknownFilterIsAnErrorThatListsTheRows() {
        assertThat(execute(STEADY, "inbox spwan")).isEqualTo(2);
        assertThat(err.toString())
                .contains("'spwan'")
                .contains(Catalog.rows().stream().map(Comparison::name).toList());
        assertThat(forks).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0", "-1", "many"})
    void roundsMustBeAPositiveNumber(String rounds) {
        assertThat(execute(STEADY, "--rounds=" + rounds)).isEqualTo(2);
        assertThat(err.toString().lines().findFirst().orElseThrow()).contains("--rounds", rounds);
    }
}
