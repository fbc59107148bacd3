package dev.heddle.bench.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.Main;
import dev.heddle.bench.simulate.SimulateCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicateCommandTest {
    @ParameterizedTest
    @CsvSource({"0.2, 0, 4 of 4 clients equal", "1, 1, 0 of 4 clients equal", "20, 2, from 0 to 1"})
    void itsStatusTellsWhetherAllClientsHaveCaughtUp(String loss, int status, String text) {
        StringWriter printed = new StringWriter();
        assertThat(Main.commandLine(new SimulateCommand())
                        .setOut(new PrintWriter(printed))
                        .setErr(new PrintWriter(printed))
                        .execute("replicate", "--clients", "4", "--ticks", "60", "--loss", loss))
                .isEqualTo(status);
        assertThat(printed.toString()).contains(text);
    }
}
