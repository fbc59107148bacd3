package dev.heddle.bench.compare;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class CatalogTest {
    private static final Map<String, BenchmarkListEntry> BENCHMARKS = BenchmarkList.defaultList()
            .getAll(OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT), List.of())
            .stream()
            .collect(toMap(BenchmarkListEntry::getUsername, entry -> entry));

    static List<Case> cases() {
        return Catalog.rows().stream()
                .flatMap(row -> row.contest().cases().stream())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachCaseIsExactlyOneOfJmhsBenchmarksAndScoresTimePerOperation(Case benchmark) {
        BenchmarkListEntry entry = BENCHMARKS.get(benchmark.qualifiedName());
        assertThat(entry).as(benchmark.qualifiedName()).isNotNull();
        assertThat(entry.getMode()).isIn(Mode.AverageTime, Mode.SingleShotTime);
        Map<String, String[]> declared = entry.getParams().orElse(Map.of());
        assertThat(declared.keySet()).containsAll(benchmark.params().keySet());
        declared.forEach((param, values) -> {
            if (benchmark.params().containsKey(param)) {
                assertThat(values).as(param).contains(benchmark.params().get(param));
            } else {
                assertThat(values).as(param + ", which the case leaves open").hasSize(1);
            }
        });
    }

    static List<Case> casesWithCounters() {
        return cases().stream()
                .filter(benchmark -> !benchmark.counters().isEmpty())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("casesWithCounters")
    void eachCounterIsOneThatItsBenchmarkReports(Case benchmark) throws ClassNotFoundException {
        Class<?> type = Class.forName(BENCHMARKS.get(benchmark.qualifiedName()).getUserClassQName());
        assertThat(Arrays.stream(type.getMethods())
                        .filter(method -> method.getName().equals(benchmark.method()))
                        .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                        .filter(state -> state.isAnnotationPresent(AuxCounters.class))
                        .flatMap(state -> Arrays.stream(state.getMethods()))
                        .filter(method -> method.getReturnType() == double.class)
                        .map(Method::getName))
                .containsAll(benchmark.counters());
    }

    @Test
    void twoFiltersPickExactlyThePairedRows() {
        assertThat(Catalog.rows())
                .allMatch(row ->
                        (row.matches("profiler") ^ row.matches("inspector")) == (row.contest() instanceof Paired))
                .anyMatch(row -> row.matches("profiler"));
    }

    @Test
    void rowsHaveDistinctNames() {
        assertThat(Catalog.rows()).extracting(Comparison::name).doesNotHaveDuplicates();
    }
}
