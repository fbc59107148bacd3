package dev.heddle.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.heddle.Entity;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.inspector.Farm.Age;
import dev.heddle.inspector.Farm.Sheep;
import dev.heddle.inspector.Farm.Weather;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server, without a browser. */
class ApiTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    private Farm farm;
    private Inspector inspector;

    private void start(int sheep, UnaryOperator<Inspector.Builder> settings) throws IOException {
        farm = new Farm(sheep).run();
        inspector = settings.apply(Inspector.builder(farm.app)).start();
    }

    @AfterEach
    void stop() {
        inspector.close();
        farm.close();
    }

    private Map<String, Object> call(String method, String path, Object... parameters) throws Exception {
        StringBuilder query = new StringBuilder("?");
        for (int i = 0; i < parameters.length; i += 2) {
            Object value = parameters[i + 1] instanceof Entity entity ? (Object) entity.bits() : parameters[i + 1];
            query.append(parameters[i] + "=" + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8) + "&");
        }
        HttpRequest request = HttpRequest.newBuilder(inspector.address().resolve(path + query))
                .header("Authorization", "Bearer " + token())
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return JSON.std.mapFrom(
                CLIENT.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }

    private String token() {
        return inspector.address().getFragment().substring("token=".length());
    }

    private String statusLineOf(String path, String headers) throws IOException {
        try (Socket socket =
                new Socket(inspector.address().getHost(), inspector.address().getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\n"
                                    + headers.replace("TOKEN", token()).replace("|", "\r\n") + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/, Host: localhost, 200",
        "/status, Host: localhost:9|Origin: http://localhost:9|Authorization: Bearer TOKEN, 200",
        "/status, Host: localhost, 401",
        "/overview, Host: localhost|Authorization: Bearer 0TOKEN, 401",
        "/report, Host: localhost, 401",
        "/, Host: other.invalid, 403",
        "/status, Host: localhost.invalid|Authorization: Bearer TOKEN, 403",
        "/status, Host: localhost|Origin: http://other.invalid|Authorization: Bearer TOKEN, 403",
        "/status, Host: localhost|Origin: null|Authorization: Bearer TOKEN, 403",
        "/Api.class, Host: localhost|Authorization: Bearer TOKEN, 404"
    })
    void givesDataOnlyToItsOwnPageWithTheToken(String path, String headers, int status) throws Exception {
        start(0, builder -> builder);

        assertThat(InetAddress.getByName(inspector.address().getHost()).isLoopbackAddress())
                .isTrue();
        assertThat(statusLineOf(path, headers)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void onlyReadsUnlessToldOtherwise() throws Exception {
        start(0, builder -> builder);

        for (String path : List.of("/pause", "/step-frame", "/step-system", "/edit", "/despawn", "/switch")) {
            assertThat(call("POST", path, "entity", farm.dolly).toString()).contains("allowEditing");
        }
        assertThat(call("POST", "/freeze").toString()).contains("timeTravel");
        assertThatIOException()
                .isThrownBy(() -> Inspector.builder(farm.app)
                        .listenOn(inspector.address().getAuthority())
                        .start())
                .withMessageContaining("port");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Inspector.builder(farm.app).listenOn("8080"))
                .withMessageContaining("localhost:8080");
    }

    /** Follows the search to its end, through all pages. */
    private List<Object> search(String filter) throws Exception {
        List<Object> found = new ArrayList<>();
        for (Object from = "0"; !from.equals(""); ) {
            Map<String, Object> page = call("GET", "/entities", "filter", filter, "from", from);
            assertThat(page).doesNotContainKey("error");
            found.addAll((List<?>) page.get("entities"));
            from = page.get("next");
        }
        return found;
    }

    @Test
    void filtersByComponentsAndFields() throws Exception {
        start(60, builder -> builder);
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("", 62);
        counts.put("sheep !name", 60);
        counts.put("Asleep", 1);
        counts.put("!Asleep", 61);
        counts.put("Sheep.weight>=50, Sheep.isTagged = TRUE", 5);
        counts.put("Sheep.mood = calm Sheep.coat.length != 0", 1);
        counts.put("Position.x = 50.0", 1);
        counts.put("Name.text ~ \"& CO\"", 1);
        counts.put("!Sheep.weight < 59", 2);

        for (Map.Entry<String, Integer> count : counts.entrySet()) {
            assertThat(search(count.getKey()))
                    .as(count.getKey())
                    .hasSize(count.getValue())
                    .doesNotHaveDuplicates();
        }
        Map.of(
                        "Goat",
                        "no type 'Goat'",
                        "Sheep.wool > 1",
                        "[weight, isTagged, mood, coat]",
                        "Sheep.weight > 1,5",
                        "not a number",
                        "Sheep.weight",
                        "comparison",
                        "Sheep.weight >",
                        "comparison",
                        "(",
                        "cannot be read",
                        "Sheep.coat = 1",
                        "cannot be typed")
                .forEach((filter, message) -> assertThatCode(() -> assertThat(call("GET", "/entities", "filter", filter)
                                        .toString())
                                .contains(message))
                        .doesNotThrowAnyException());
    }

    @Test
    void readsAMillionEntitiesInSmallSteps() throws Exception {
        start(1_000_000, builder -> builder);
        Request search = new Request(false, "", Map.of("filter", "Sheep.weight = 999999"));

        assertThat(farm.<Boolean>get(world -> new EntitySearch(search).step(world) == null))
                .isTrue();
        assertThat((List<?>)
                        call("GET", "/entities", "from", (2L << 32) + 999_990).get("entities"))
                .isNotEmpty();
        assertThat((List<?>) call("GET", "/map", "type", "Position", "x", "x", "y", "y")
                        .get("points"))
                .hasSizeBetween(2_900, 3_001);
    }

    @Test
    void aBadValueChangesNothing() throws Exception {
        start(0, Inspector.Builder::allowEditing);
        Sheep before = farm.get(world -> world.get(farm.dolly, Sheep.class));

        for (List<String> bad : List.of(
                List.of("weight", "1.5", "int"),
                List.of("weight", "3000000000", "int"),
                List.of("weight", "1e999999999", "int"),
                List.of("weight", "", "not a number"),
                List.of("mood", "angry", "CALM"),
                List.of("isTagged", "yes", "true"),
                List.of("coat.length", "-1", "no negative length"))) {
            assertThat(call(
                                    "POST",
                                    "/edit",
                                    "entity",
                                    farm.dolly,
                                    "type",
                                    "Sheep",
                                    "path",
                                    bad.get(0),
                                    "value",
                                    bad.get(1))
                            .toString())
                    .contains(bad.get(2));
        }
        assertThat(call("POST", "/edit", "entity", farm.dolly, "type", "Position", "path", "x", "value", "1e39")
                        .toString())
                .contains("float");
        assertThat(call("POST", "/switch", "system", "aeg").toString()).contains("No system");
        farm.get(World::entityCount);
        assertThat(farm.<Sheep>get(world -> world.get(farm.dolly, Sheep.class))).isEqualTo(before);
    }

    @Test
    void aLogHoldsTheEdits() throws Exception {
        farm = new Farm(0);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Recording recording = Recording.start(farm.app, log, 1);
        inspector = Inspector.builder(farm.run().app)
                .allowEditing()
                .timeTravel(Farm.RULES)
                .start();

        call("POST", "/pause");
        call("POST", "/edit", "entity", farm.dolly, "type", "Sheep", "path", "weight", "value", " 70 ");
        call("POST", "/edit", "entity", farm.dolly, "type", "Sheep", "path", "coat.length", "value", "9");
        call("POST", "/edit", "type", "Weather", "path", "rain", "value", "1");
        call("POST", "/despawn", "entity", farm.lamb);
        call("POST", "/switch", "system", "age", "on", false);
        assertThat(call("POST", "/freeze").toString()).contains("already being recorded");
        call("POST", "/resume");
        farm.get(World::entityCount);
        farm.close();

        assertThat(recording.gaps()).isEmpty();
        try (App copy = App.builder().addPlugin(Farm.RULES).build();
                Replay replay = Replay.open(copy, new ByteArrayInputStream(log.toByteArray()))) {
            assertThat(replay.runToEnd()).isTrue();
            assertThat(copy.world().get(farm.dolly, Sheep.class))
                    .isEqualTo(new Sheep(70, false, Farm.Mood.CALM, new Farm.Coat(9)));
            assertThat(copy.world().resource(Weather.class).rain()).isEqualTo(1);
            assertThat(copy.world().isAlive(farm.lamb)).isFalse();
            assertThat(copy.world().isEnabled("age")).isFalse();
        }
    }

    @Test
    void closingLetsAPausedAppGoOnAndEndsItsRecording() throws Exception {
        start(0, builder -> builder.allowEditing().timeTravel(Farm.RULES));
        call("POST", "/pause");
        call("POST", "/step-system");
        inspector.close();

        assertThat(farm.<Age>get(world -> world.get(farm.dolly, Age.class)).frames())
                .isPositive();
        farm.get(World::entityCount);
        CompletableFuture<Recording> own = new CompletableFuture<>();
        Inspect.afterFrame(farm.app, world -> {
            try {
                own.complete(Recording.start(farm.app, OutputStream.nullOutputStream(), 1));
            } catch (IOException | RuntimeException refused) {
                own.completeExceptionally(refused);
            }
        });
        assertThat(own.join().gaps()).isEmpty();
    }

    @Test
    void refusesAPastThatTheCopyDoesNotRepeat() throws Exception {
        start(
                0,
                builder -> builder.timeTravel(app -> app.addPlugin(Farm.RULES)
                        .addRequirement(Farm.Shorn.class, Farm.Asleep.class, Farm.Asleep::new)));
        call("GET", "/overview");
        farm.get(World::entityCount);

        assertThat(call("GET", "/last-change", "type", "x").toString()).contains("does not repeat");
        assertThat(call("POST", "/freeze").toString()).contains("does not repeat");
    }

    @Test
    void aPausedAppCanBeClosed() throws Exception {
        start(0, Inspector.Builder::allowEditing);
        call("POST", "/pause");
        farm.close();

        assertThat(call("GET", "/status")).containsEntry("isClosed", true);
    }

    @Test
    void anEditWaitsForRoomInTheInbox() throws Exception {
        start(0, Inspector.Builder::allowEditing);
        call("POST", "/pause");
        call("POST", "/despawn", "entity", farm.lamb);
        while (farm.app.inbox().send(new Weather(0)) == SendResult.ACCEPTED) {}
        call("POST", "/step-frame");
        call("POST", "/step-frame");

        assertThat(call("GET", "/entity", "entity", farm.lamb)).containsEntry("isAlive", false);
    }
}
