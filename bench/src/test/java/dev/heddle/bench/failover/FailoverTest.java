package dev.heddle.bench.failover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.Main;
import dev.heddle.bench.simulate.SimulateCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailoverTest {
    private final StringWriter printed = new StringWriter();

    private int run(String arguments) {
        return Main.commandLine(new SimulateCommand())
                .setOut(new PrintWriter(printed, true))
                .setErr(new PrintWriter(printed, true))
                .execute(("failover " + arguments).split(" "));
    }

    @Test
    @EnabledIfSystemProperty(named = "heddle.postgres.port", matches = "\\d+")
    void theCommandRunsOnADatabaseOfItsOwn() {
        assertThat(run("--nodes 3 --worlds 6")).as("%s", printed).isZero();
        assertThat(printed.toString())
                .containsPattern("acknowledged: [1-9]")
                .contains("lost: 0", "doubled: 0", "time to recover");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--nodes 2", "--nodes 10", "--worlds 2", "--worlds 1001", "--url postgres://db"})
    void theCommandRefusesAWrongOption(String arguments) {
        assertThat(run(arguments)).isEqualTo(2);
        assertThat(printed.toString()).contains(arguments.substring(0, arguments.indexOf(' ')));
    }

    @Test
    @EnabledIfSystemProperty(named = "heddle.postgres.port", matches = "\\d+")
    void aLoneNodeOnAFileIsKilled(@TempDir Path folder) throws Exception {
        try (Fleet fleet = new Fleet(
                "jdbc:h2:file:" + folder.resolve("journal"),
                List.of(new Fleet.Place(Fleet.freePort(), "")),
                20,
                0,
                folder)) {
            fleet.startAll();
            fleet.awaitService();
            fleet.node(0).close();
            fleet.restart(0);
            Checker.Verdict verdict = fleet.audit(0);

            assertThat(verdict.acknowledged()).isGreaterThanOrEqualTo(60);
            assertThat(verdict).isEqualTo(new Checker.Verdict(verdict.acknowledged(), 0, 0, 0, 0));
        }
    }

    @Test
    void theCheckerCountsEachKindOfFault() {
        Checker.Heard heard = new Checker.Heard(
                Set.of(1L, 2L, 4L, 8L),
                Set.of(
                        new Checker.Publication(0, 0, 1),
                        new Checker.Publication(0, 1, 2),
                        new Checker.Publication(0, 9, 3)));

        assertThat(heard.compareWith(List.of(new Book.Contents(List.of(1L, 4L, 4L, 8L), List.of(4L, 4L)))))
                .isEqualTo(new Checker.Verdict(4, 1, 1, 2, 2));
    }
}
