package dev.heddle.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.Main;
import dev.heddle.bench.simulate.SimulateCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoakCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int execute(String... args) {
        return Main.commandLine(new SimulateCommand())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err, true))
                .execute(args);
    }

    @Test
    void aShortSoakAddsUp() {
        assertThat(execute("soak", "--minutes", "0.05")).as(out + "\n" + err).isZero();
        assertThat(out.toString())
                .containsPattern("sends accepted, and delivered +([1-9][\\d,]*) +\\1  ok")
                .containsPattern("failures injected, and reported +([1-9][\\d,]*) +\\1  ok")
                .contains("The soak passed.");
    }

    @Test
    void aLostSendFailsTheSoak() {
        Outcome lossy = new Outcome(1, 0, List.of(new Outcome.Balance("sends", 10, 9)), List.of(1L));
        assertThat(SoakCommand.report(lossy, new PrintWriter(out))).isEqualTo(1);
        assertThat(out.toString()).contains("DIFFER", "FAILED");
    }

    @Test
    void aGrowingHeapFailsTheSoak() {
        Outcome leaky = new Outcome(1, 0, List.of(), List.of(10_000_000L, 13_000_000L, 16_000_000L));
        assertThat(SoakCommand.report(leaky, new PrintWriter(out))).isEqualTo(1);
        assertThat(out.toString()).contains("GREW", "FAILED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--minutes=0", "--minutes=-1", "--minutes=NaN", "--minutes=long", "--threads=0"})
    void aBadOptionGetsOneLine(String option) {
        assertThat(execute("soak", option)).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(option.substring(0, option.indexOf('=')));
    }
}
