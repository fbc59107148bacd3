package dev.heddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.profile.Figures;
import dev.heddle.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChromeTraceTest {
    private record Bell(int number) {}

    private record Ring() {}

    private static final String HOSTILE = "</script><b>\"\\u0041\n\0 & \u00e9\ud83e\uddf5\\";
    private static final Stage SIDE = Stage.named("side " + HOSTILE);
    private static final int FRAMES = 20;
    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    @TempDir
    private Path folder;

    /** Parallel loops, flushes, skips, and an on-demand stage inside a system and inside a flush. */
    private static App busyApp(int threads) {
        return App.builder()
                .threads(threads)
                .alwaysParallel()
                .addStageOnDemand(SIDE)
                .addSystem(SIDE, HOSTILE, system -> {
                    Query bells = system.query().with(Bell.class);
                    return () -> bells.parallelForEach(row -> row.commands().trigger(new Ring()));
                })
                .addSystem(SIDE, "beside", system -> () -> {})
                .addSystem(Stage.FIXED_UPDATE, "direct", system -> {
                    World world = system.world();
                    return () -> world.runStage(SIDE);
                })
                .addSystem(Stage.UPDATE, "recorded", system -> {
                    Commands commands = system.commands();
                    return () -> commands.run(world -> world.runStage(SIDE));
                })
                .addSystem(Stage.UPDATE, "never", system -> {
                    system.runIf(condition -> () -> false);
                    return () -> {};
                })
                .build();
    }

    private static Profile hostDriven(int threads) {
        try (App app = busyApp(threads)) {
            app.world().spawnBatch(1_000, Bell::new);
            app.profiler().start();
            for (int frame = 0; frame < FRAMES; frame++) {
                app.inbox().send(new Ring());
                app.beginFrame(Duration.ofMillis(16));
                app.runFixedStep(Duration.ofMillis(8));
                app.runFixedStep(Duration.ofMillis(8));
                app.endFrame();
            }
            return app.profiler().profile();
        }
    }

    @Test
    void hostileNamesComeBackAsTheyWere() throws IOException {
        List<JsonNode> events = eventsOf(hostDriven(2));

        assertThat(having("cat", "system", events)).map(text("name")).contains(HOSTILE);
        assertThat(having("cat", "stage", events)).map(text("name")).contains(SIDE.name());
    }

    @Test
    void namesAvoidTheEscapesThatPerfettoMisreads() throws IOException {
        eventsOf(hostDriven(1));

        assertThat(folder.resolve("trace.json"))
                .content(UTF_8)
                .contains("</script><b>", "& \u00e9\ud83e\uddf5")
                .doesNotContain("\\\\\"");
    }

    @Test
    void halfASurrogatePairBecomesTheReplacementCharacter() throws IOException {
        try (App app = App.builder()
                .addSystem(Stage.UPDATE, "cut \ud83e", system -> () -> {})
                .build()) {
            app.profiler().start();
            app.update();

            assertThat(having("cat", "system", eventsOf(app.profiler().profile())))
                    .map(text("name"))
                    .containsExactly("cut \ufffd");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void eachSliceLiesWithinOrAfterTheEarlierOnesOfItsTrack(int threads) throws IOException {
        Map<Integer, Deque<JsonNode>> openByTrack = new HashMap<>();
        int deepest = 0;
        for (JsonNode slice : having("ph", "X", eventsOf(hostDriven(threads)))) {
            Deque<JsonNode> open =
                    openByTrack.computeIfAbsent(slice.get("tid").intValue(), track -> new ArrayDeque<>());
            while (!open.isEmpty() && end(open.peek()) <= nanos(slice, "ts")) {
                open.pop();
            }
            JsonNode outer = open.peek();
            if (outer != null) {
                assertThat(List.of(nanos(outer, "ts"), nanos(slice, "ts"), end(slice), end(outer)))
                        .as("%s inside %s", slice, outer)
                        .isSorted();
            }
            open.push(slice);
            deepest = Math.max(deepest, open.size());
        }
        assertThat(deepest).isGreaterThanOrEqualTo(3);
    }

    @Test
    void everySliceIsOnANamedTrack() throws IOException {
        List<JsonNode> events = eventsOf(hostDriven(2));
        Map<JsonNode, String> tracks = new HashMap<>();
        having("name", "thread_name", events)
                .forEach(track ->
                        tracks.put(track.get("tid"), track.at("/args/name").textValue()));
        Function<JsonNode, String> trackOf = slice -> tracks.get(slice.get("tid"));

        assertThat(tracks.values()).containsExactlyInAnyOrder("frames and stages", "driver", "helper 1");
        assertThat(having("ph", "X", events)).map(trackOf).doesNotContainNull();
        assertThat(having("cat", "stage", events)).map(trackOf).containsOnly("frames and stages");
        assertThat(having("cat", "flush", events)).map(trackOf).containsOnly("driver");
    }

    @Test
    void countsAndTimesMatchTheProfile() throws IOException {
        Profile profile = hostDriven(2);
        List<JsonNode> events = eventsOf(profile);

        assertThat(having("cat", "frame", events)).hasSize(FRAMES);
        assertThat(having("name", "frame (slowest)", events)).hasSize(1);
        assertThat(sum("sends", having("cat", "drain", events))).isEqualTo(FRAMES);
        assertThat(sum("commands", having("cat", "flush", events))).isEqualTo(FRAMES * 3_001);
        for (Figures stage : profile.frames().parts()) {
            assertMatch(having("cat", "stage", having("name", stage.name(), events)), stage);
            for (Figures system : stage.parts()) {
                List<JsonNode> turns = having("name", system.name(), events);
                assertMatch(having("cat", "system", turns), system);
                assertThat(having("cat", "skipped", turns)).hasSize((int) system.skips());
                assertThat(sum("rows", turns)).isEqualTo(system.rows());
                assertThat(sum("commands", turns)).isEqualTo(system.commands());
            }
        }
    }

    @Test
    void aProfileOfNoFramesOnlyNamesTheTracks() throws IOException {
        try (App app = busyApp(2)) {
            assertThat(eventsOf(app.profiler().profile())).map(text("ph")).containsOnly("M");
        }
    }

    private List<JsonNode> eventsOf(Profile profile) throws IOException {
        Path file = folder.resolve("trace.json");
        profile.writeTrace(file);
        return STRICT.readTree(file.toFile()).get("traceEvents").valueStream().toList();
    }

    private static void assertMatch(List<JsonNode> slices, Figures figures) {
        assertThat(slices).as(figures.name()).hasSize((int) figures.runs());
        assertThat(slices.stream().mapToLong(slice -> nanos(slice, "dur")).sum())
                .isEqualTo(figures.total().toNanos());
    }

    private static List<JsonNode> having(String member, String value, List<JsonNode> events) {
        return events.stream()
                .filter(event -> value.equals(event.path(member).textValue()))
                .toList();
    }

    private static Function<JsonNode, String> text(String member) {
        return event -> event.get(member).textValue();
    }

    private static long sum(String argument, List<JsonNode> events) {
        return events.stream()
                .mapToLong(event -> event.get("args").get(argument).longValue())
                .sum();
    }

    private static long end(JsonNode slice) {
        return nanos(slice, "ts") + nanos(slice, "dur");
    }

    private static long nanos(JsonNode slice, String member) {
        return slice.get(member).decimalValue().movePointRight(3).longValueExact();
    }
}
