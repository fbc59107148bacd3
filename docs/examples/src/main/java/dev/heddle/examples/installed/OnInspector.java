package dev.heddle.examples.installed;

import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.inspector.Inspector;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.regex.Pattern;

/** Asks an inspector for its page and for the world, and prints how many entities it tells of. */
public final class OnInspector {
    record Health(int points) {}

    private OnInspector() {}

    public static void main(String[] args) throws IOException {
        try (App app = App.builder().build();
                Inspector inspector = Inspector.start(app)) {
            app.world().spawnBatch(3, Health::new);
            var unused = ServerLoop.of(app, Duration.ofMillis(20))
                    .onOverrun(overrun -> {})
                    .start();
            inspector.address().toURL().openStream().close();
            URLConnection request =
                    inspector.address().resolve("entities").toURL().openConnection();
            request.setRequestProperty(
                    "Authorization", inspector.address().getFragment().replace("token=", "Bearer "));
            try (InputStream answer = request.getInputStream()) {
                System.out.println(Pattern.compile("Health")
                        .matcher(new String(answer.readAllBytes(), StandardCharsets.UTF_8))
                        .results()
                        .count());
            }
        }
    }
}
