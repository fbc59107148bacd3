package dev.heddle.bench.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bench.Main;
import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectOptionTest {
    @Test
    void printsAnAddressThatServesTheEcosystemUntilItIsStopped() throws Exception {
        PipedReader printed = new PipedReader();
        PrintWriter out = new PrintWriter(new PipedWriter(printed), true);
        FutureTask<Integer> status = new FutureTask<>(() -> Main.commandLine(new SimulateCommand())
                .setOut(out)
                .execute("simulate", "--entities", "200", "--inspect", "0"));
        Thread command = new Thread(status);
        command.start();
        try {
            URI address = URI.create(new BufferedReader(printed).readLine().substring("Open ".length()));
            HttpRequest request = HttpRequest.newBuilder(address.resolve("overview"))
                    .header("Authorization", address.getFragment().replace("token=", "Bearer "))
                    .build();

            assertThat(HttpClient.newHttpClient()
                            .send(request, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("Predator", "Season");
        } finally {
            command.interrupt();
        }
        assertThat(status.get()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--inspect 70000", "--inspect 0 --frames 5"})
    void refusesWhatItCannotDo(String arguments) {
        StringWriter printed = new StringWriter();

        assertThat(Main.commandLine(new SimulateCommand())
                        .setErr(new PrintWriter(printed, true))
                        .execute(("simulate " + arguments).split(" ")))
                .isEqualTo(2);
        assertThat(printed.toString()).contains("--inspect");
    }
}
