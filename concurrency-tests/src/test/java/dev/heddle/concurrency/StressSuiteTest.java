package dev.heddle.concurrency;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

/** Runs jcstress and checks its results, because it exits with 0 even when it has skipped a test or found none. */
@EnabledIfSystemProperty(
        named = "heddle.stress",
        matches = "true",
        disabledReason = "It takes minutes, and needs the cores to itself.")
class StressSuiteTest {
    private static final Path SOURCES = Path.of("src", "test", "java");

    private static JcstressRun run;

    @BeforeAll
    @Timeout(value = 1, unit = TimeUnit.DAYS) // The run has a limit of its own, which depends on the effort.
    static void runJcstress() throws Exception {
        // A new directory, so that an earlier run's results cannot stand in for missing ones.
        run = JcstressRun.in(
                Files.createTempDirectory(Path.of("target").toAbsolutePath(), "jcstress-"), Effort.chosen());
    }

    /** Taken from the sources rather than from jcstress, so that a test which it overlooks is missed. */
    static List<String> races() throws IOException {
        try (Stream<Path> files = Files.walk(SOURCES)) {
            return files.map(file -> SOURCES.relativize(file).toString())
                    .filter(file -> file.endsWith("Stress.java"))
                    .map(file -> file.replace(".java", "").replace(File.separatorChar, '.'))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void jcstressSucceedsAndSkipsNothing() throws IOException {
        assertThat(run.exitCode()).as("the exit code; see %s", run.log()).isZero();
        assertThat(Files.readString(run.log())).doesNotContain("No scheduling is possible", "No matching tests");
    }

    @ParameterizedTest
    @MethodSource("races")
    void aRaceRunsAndHasOnlyAcceptableOutcomes(String race) {
        List<TestResult> results = run.results().stream()
                .filter(result -> result.getName().equals(race))
                .toList();

        assertThat(results).as("the runs of %s; see %s", race, run.log()).isNotEmpty();
        for (TestResult result : results) {
            assertThat(result.status()).as("%s: %s", race, result.getMessages()).isEqualTo(Status.NORMAL);
            assertThat(result.getTotalCount()).as("the samples of %s", race).isPositive();
            assertThat(result.grading().failureMessages).as(race).isEmpty();
        }
        assertThat(interestingOutcomes(results))
                .as("how often %s reached the states that it is about; see %s", race, run.log())
                .doesNotContainValue(0L);
    }

    /** A race marks an outcome as interesting if it would prove nothing without reaching it. */
    private static Map<String, Long> interestingOutcomes(List<TestResult> results) {
        return results.stream()
                .flatMap(result -> result.grading().gradingResults.values().stream())
                .filter(outcome -> outcome.expect == Expect.ACCEPTABLE_INTERESTING)
                .collect(groupingBy(outcome -> outcome.description, summingLong(outcome -> outcome.count)));
    }
}
