package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.text.Words;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Velocity;
import dev.heddle.support.Systems;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlReportTest {
    private final WorkClock clock = new WorkClock();

    @TempDir
    Path directory;

    private Document pageOf(Profile profile) throws IOException {
        Path file = directory.resolve("report.html");
        profile.writeReport(file);
        return Jsoup.parse(Files.readString(file));
    }

    private Document pageOf(App.Builder builder, int frames) throws IOException {
        return pageOf(WorkClock.profile(builder.build(), frames));
    }

    /** A frame of 10 ms, in which 'steer' waits for 'wind' and 'draw' for 'aside'. */
    private App.Builder windy() {
        return clock.builder()
                .addSystem(UPDATE, "wind", clock.serial(4_000, Velocity.class))
                .addSystem(UPDATE, "steer", clock.serial(4_000, Velocity.class))
                .addSystem(UPDATE, "aside", clock.serial(1_500))
                .addSystem(UPDATE, "draw", system -> clock.serial(500).setUp(system.after("aside")));
    }

    private App.Builder withASlowFirstFrame() {
        AtomicInteger frames = new AtomicInteger();
        return clock.builder()
                .addSystem(
                        UPDATE, "warms", system -> () -> clock.work(frames.getAndIncrement() == 0 ? 900_000 : 1_000));
    }

    private static List<String> tips(Element within, String selector) {
        return within.select(selector).eachAttr("data-tip");
    }

    @Test
    void itOpensWithTheVerdictAndTheBottlenecksOfOneCoreCountAndHoldsTheOthers() throws IOException {
        Profile profile = WorkClock.profile(windy().build(), 4);
        Document page = pageOf(profile);

        assertThat(page.select("#verdict").text()).contains("a frame takes 10.0 ms", "has one thread");
        assertThat(page.select("#utilisation").text()).contains("driver", "100%");
        assertThat(page.select(".panel.shown").eachAttr("id")).containsExactly("cores-2");
        for (int cores : List.of(2, 4, 8, 16, 64)) {
            List<Bottleneck> ranked = profile.bottlenecks(cores);
            Element panel = page.expectFirst("#"
                    + page.expectFirst(".switch button:matchesOwn(^" + cores + "$)")
                            .attr("data-shows"));
            assertThat(panel.select(".cause").eachText())
                    .isNotEmpty()
                    .isEqualTo(ranked.stream().map(Bottleneck::description).toList());
            assertThat(panel.select(".advice").eachText())
                    .isEqualTo(ranked.stream().map(Bottleneck::advice).toList());
            assertThat(tips(page, "#speed-up circle"))
                    .contains("Predicted on " + cores + " cores: " + Words.times(profile.predictedSpeedUp(cores)));
        }
    }

    @Test
    void theTimelinePlacesTheDrainSystemsLoopsAndFlushesByTheirTimes() throws IOException {
        App app = clock.builder()
                .addObserver(Ping.class, "hears", system -> ping -> clock.work(1_000))
                .addSystem(UPDATE, "loops", clock.parallel(50))
                .addSystem(Stage.LAST, "records", recording(commands -> commands.run(world -> clock.work(4_000))))
                .build();
        Worlds.spawnNumbered(app.world(), 100);
        app.inbox().send(new Ping(0));
        Document page = pageOf(WorkClock.profile(app, 1));

        Element timeline = page.expectFirst("#typical");
        Element system = timeline.expectFirst(".system:contains(loops)");
        assertThat(timeline.select(".names div").eachText()).containsExactly("stages", "driver");
        assertThat(timeline.select(".axis span").eachText()).containsExactly("0", "2 ms", "4 ms", "6 ms", "8 ms");
        assertThat(timeline.expectFirst(".drain").attr("style")).isEqualTo("left:0%;width:10%");
        assertThat(system.attr("style")).isEqualTo("left:10%;width:50%");
        assertThat(system.attr("data-tip")).isEqualTo("'loops': 5.00 ms, 100 rows");
        assertThat(timeline.expectFirst(".piece").className())
                .isEqualTo(system.className().replace("system", "piece"));
        assertThat(timeline.expectFirst(".flush").attr("style")).isEqualTo("left:60%;width:40%");
        assertThat(timeline.select(".note")).isEmpty();
        assertThat(page.select("#inbox strong").eachText()).containsExactly("1", "1", "0", "1.00 ms", "1.00 ms");
    }

    @Test
    void aStageOnDemandNestsUnderTheSystemThatRanIt() throws IOException {
        Stage side = Stage.named("side");
        Document page = pageOf(
                clock.builder()
                        .addStageOnDemand(side)
                        .addSystem(side, "inner", clock.serial(1_000))
                        .addSystem(UPDATE, "outer", system -> {
                            World world = system.world();
                            return () -> world.runStage(side);
                        }),
                1);

        assertThat(page.select("#typical .row").eachText()).containsExactly("UPDATE", "side", "drain outer", "inner");
    }

    @Test
    void theGraphMarksTheCriticalPathAndWhatOnlyRegistrationOrders() throws IOException {
        Document page = pageOf(windy(), 2);

        assertThat(page.select(".node.critical .name").eachText()).containsExactly("wind", "steer");
        assertThat(tips(page, ".edge.critical.registration"))
                .containsExactly(
                        "'steer' waits for 'wind': both write Velocity. Only registration decides their order.");
        assertThat(tips(page, ".edge:not(.critical):not(.registration)"))
                .containsExactly("'draw' waits for 'aside': 'draw' is ordered after 'aside'.");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 200})
    void twoHundredSystemsEachHaveAPlaceOfTheirOwnWithinThePagesWidth(int abreast) throws IOException {
        App.Builder builder = clock.builder();
        for (int number = 0; number < 200; number++) {
            int earlier = number - abreast;
            builder.addSystem(
                    UPDATE,
                    "s" + number,
                    system -> clock.serial(100).setUp(earlier < 0 ? system : system.after("s" + earlier)));
        }
        Document page = pageOf(builder, 1);

        assertThat(page.select(".node").eachAttr("transform")).hasSize(200).doesNotHaveDuplicates();
        assertThat(page.select(".edge")).hasSize(200 - abreast);
        assertThat(Integer.parseInt(
                        page.expectFirst(".drawing svg").attr("viewBox").split(" ", -1)[2]))
                .isLessThan(1_000);
    }

    @Test
    void aGraphWithTooManyEdgesSaysSoAndKeepsItsCriticalOne() throws IOException {
        App.Builder builder = clock.builder();
        for (int number = 0; number < 40; number++) {
            builder.addSystem(UPDATE, "first " + number, clock.serial(100));
            builder.addSystem(UPDATE, "then " + number, system -> {
                for (int first = 0; first < 40; first++) {
                    system.after("first " + first);
                }
                return () -> clock.work(100);
            });
        }
        Document page = pageOf(builder, 1);

        assertThat(page.select(".edge")).hasSize(1_500);
        assertThat(page.select(".edge.critical")).hasSize(1);
        assertThat(page.select(".graph .note").text()).contains("1,500 of 1,600 edges");
    }

    @Test
    void manyIdleHelpersAreCountedInsteadOfDrawn() throws IOException {
        ForkJoinPool pool = new ForkJoinPool(15);
        try {
            Document page = pageOf(
                    clock.install(App.builder().threads(16).pool(pool)).addSystem(UPDATE, "alone", system -> {
                        system.world();
                        return () -> clock.work(100);
                    }),
                    1);

            assertThat(tips(page, "#utilisation span"))
                    .hasSize(16)
                    .startsWith("driver: 100% busy", "helper 1: 0% busy");
            assertThat(page.select("#typical .names div").eachText()).containsExactly("stages", "driver");
            assertThat(page.select("#typical .note").text()).contains("15 helpers");
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void oneSlowFrameHasItsOwnTimelineAndDoesNotFlattenTheOthers() throws IOException {
        Document page = pageOf(withASlowFirstFrame(), 10);

        assertThat(tips(page, "#typical .system")).containsExactly("'warms': 1.00 ms, 0 rows");
        assertThat(tips(page, "#slowest .system")).containsExactly("'warms': 900 ms, 0 rows");
        assertThat(tips(page, ".plot .beyond")).containsExactly("Frame 1: 900 ms");
        assertThat(page.select(".plot span:not(.beyond) i").eachAttr("style"))
                .hasSize(9)
                .containsOnly("height:50%");
    }

    @Test
    void theTableHasEveryFigureWithItsExactValue() throws IOException {
        Profile profile = WorkClock.profile(windy().build(), 3);
        Document page = pageOf(profile);
        String bytes = BigDecimal.valueOf(
                        Math.round(10 * profile.system("aside").bytesPerRow().orElseThrow()), 1)
                .stripTrailingZeros()
                .toPlainString();

        assertThat(page.select("tbody td:first-child").eachText())
                .containsExactly("frame", "drain", "UPDATE", "wind", "steer", "aside", "draw");
        assertThat(page.select("th").eachText())
                .containsExactly(
                        "Name",
                        "Kind",
                        "Stage",
                        "Total",
                        "p50",
                        "p99",
                        "Max",
                        "Runs",
                        "Skips",
                        "Rows",
                        "ns/row",
                        "Bytes/row",
                        "Commands",
                        "Flush");
        assertThat(page.select("tr:contains(aside) td").eachAttr("data-value"))
                .containsExactly("4500000", "1500000", "1500000", "1500000", "3", "0", "0", "1500000", bytes, "0", "0");
    }

    @Test
    void theLargestCostsComeFirstAndObserversStayText() throws IOException {
        String name = "</td><img src=x>";
        Profile profile = WorkClock.profile(
                windy().addObserver(Ping.class, name, system -> ping -> clock.work(9_000))
                        .addSystem(Stage.LAST, "pings", Systems.recording(commands -> commands.trigger(new Ping(0))))
                        .build(),
                2);
        Document page = pageOf(profile);

        assertThat(page.expectFirst("section").id()).isEqualTo("costs");
        assertThat(page.select("#costs .cause").eachText())
                .isEqualTo(profile.largestCosts().stream()
                        .map(Bottleneck::description)
                        .toList())
                .first()
                .asString()
                .startsWith("The observer '" + name + "' takes 9.00 ms a frame");
        assertThat(page.select("tr[data-kind=observer] td:first-child").eachText())
                .containsExactly(name);
        assertThat(page.select("#verdict").text()).contains(profile.directiveStatus());
        assertThat(page.select("img")).isEmpty();
    }

    @Test
    void aFrameOfThousandsOfStepsStaysSmallKeepsItsLongestRunAndSaysWhatIsMissing() throws IOException {
        AtomicInteger steps = new AtomicInteger();
        try (App app = clock.builder()
                .fixedStep(Duration.ofNanos(2_000))
                .addSystem(
                        Stage.FIXED_UPDATE,
                        "step",
                        system -> () -> clock.work(steps.incrementAndGet() == 2_000 ? 777 : 1))
                .build()) {
            app.profiler().start();
            app.advance(Duration.ofMillis(200));
            Document page = pageOf(app.profiler().profile());

            assertThat(Files.size(directory.resolve("report.html"))).isLessThan(1_000_000);
            assertThat(tips(page, "#typical .system")).contains("'step': 777 us, 0 rows");
            assertThat(page.select("#typical .joined")).isNotEmpty();
            assertThat(page.select("#typical .note").text()).contains("later ones are missing", "joined into");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"</script><b>", "\" onclick=\"x", "'><img src=x>", "a\nb", "lone \ud800", "${x} $1", "&lt;<!--"})
    void aNameStaysText(String name) throws IOException {
        Document page = pageOf(named(name), 1);
        Document ordinary = pageOf(named("ordinary"), 1);

        assertThat(page.getAllElements().stream().map(Element::tagName))
                .isEqualTo(
                        ordinary.getAllElements().stream().map(Element::tagName).toList());
        assertThat(page.select("[onclick]")).isEmpty();
        String shown = Words.plain(name);
        assertThat(page.select("tbody td:first-child").eachText())
                .containsExactly("frame", "drain", shown, shown, "other");
        assertThat(page.select(".node .name").eachText()).contains(shown);
        assertThat(tips(page, "#typical .system")).contains("'" + shown + "': 4.00 ms, 0 rows");
        assertThat(page.expectFirst(".cause").text()).contains(shown);
    }

    private App.Builder named(String name) {
        Stage stage = Stage.named(name);
        return clock.builder()
                .addStageAfter(UPDATE, stage)
                .addSystem(stage, name, clock.serial(4_000, Velocity.class))
                .addSystem(stage, "other", clock.serial(4_000, Velocity.class));
    }

    @Test
    void itLoadsNothingAndAllowsOnlyItsOwnScript() throws Exception {
        Document page = pageOf(windy(), 1);

        byte[] hash = MessageDigest.getInstance("SHA-256")
                .digest(page.expectFirst("script").data().getBytes(UTF_8));
        assertThat(page.expectFirst("meta[http-equiv=Content-Security-Policy]").attr("content"))
                .startsWith("default-src 'none';")
                .endsWith("script-src 'sha256-" + Base64.getEncoder().encodeToString(hash) + "'");
        assertThat(page.select("[src], link")).isEmpty();
        assertThat(page.outerHtml()).doesNotContain("://", "@import");
        assertThat(page.select("[href]").eachAttr("href"))
                .isNotEmpty()
                .allSatisfy(link -> assertThat(page.select(link)).hasSize(1));
    }

    @Test
    void itIsTheSameInAnyLocale() throws IOException {
        Profile profile = WorkClock.profile(windy().build(), 1_001);
        String expected = pageOf(profile).outerHtml();
        Locale before = Locale.getDefault();
        try {
            for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(pageOf(profile).outerHtml()).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void withNoFramesItSaysHowToMeasureSome() throws IOException {
        Document page = pageOf(windy(), 0);

        assertThat(page.select("#verdict").text()).contains("app.profiler().start()");
        assertThat(page.select("section, nav")).isEmpty();
    }

    @Test
    void withNoSystemsAndNoTimeItSaysSoAndDividesNothingByZero() throws IOException {
        Document page = pageOf(clock.builder(), 2);

        assertThat(page.select("#graphs").text()).contains("The app has no systems.");
        assertThat(page.select("section").outerHtml()).doesNotContain("NaN", "Infinity");
    }
}
