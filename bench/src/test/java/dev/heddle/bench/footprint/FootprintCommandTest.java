package dev.heddle.bench.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

class FootprintCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final CommandLine command =
            new CommandLine(new FootprintCommand()).setOut(new PrintWriter(out)).setErr(new PrintWriter(err, true));

    @Test
    void aNamedPartIsMeasuredAlone() {
        assertThat(command.execute("classes")).as(err::toString).isZero();
        assertThat(out.toString().lines().skip(2)).singleElement().asString().contains("1,000th world");
    }

    @Test
    void anUnknownPartIsRefusedWithTheChoices() {
        assertThat(command.execute("hep")).isEqualTo(ExitCode.USAGE);
        assertThat(err.toString()).contains("'hep'", "heap");
    }
}
