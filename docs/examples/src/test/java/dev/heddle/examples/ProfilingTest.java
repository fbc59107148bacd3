package dev.heddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.app.App;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilingTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, UTF_8);

    @AutoClose
    private final App app = App.builder()
            .addSystem(Stage.UPDATE, "move", Drift::move)
            .addSystem(Stage.UPDATE, "move again", Drift::move)
            .build();

    @Test
    void measuresTheFramesAfterTheWarmUpAndWritesBothFiles(@TempDir Path folder) throws IOException {
        Profiling.measure(app, folder, out);

        assertThat(printed.toString(UTF_8)).contains("600 frames", "move again");
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("600 frames", "move again");
        assertThat(folder.resolve("trace.json")).content(UTF_8).contains("\"number\":900", "move again");
    }

    @Test
    void printsAndDrawsThePlanWithoutRunningAFrame(@TempDir Path folder) throws IOException {
        Profiling.explainOrder(app, folder, out);

        assertThat(printed.toString(UTF_8)).contains("waits for 'move': both write Position");
        assertThat(folder.resolve("plan.dot"))
                .content(UTF_8)
                .startsWith("digraph")
                .contains("both write Position");
    }
}
