package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Systems.withResource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.internal.profiler.analysis.Conclusion;
import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.profiler.report.AppProfile;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Velocity;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import dev.heddle.time.Time;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each app has a bottleneck planted among other work, with exact times. */
class ExplanationTest {
    private final WorkClock clock = new WorkClock();

    /** Work that scales, and lesser bottlenecks of several kinds. */
    private App.Builder background() {
        return clock.builder()
                .addSystem(Stage.PRE_UPDATE, "scales", clock.parallel(10))
                .addSystem(Stage.POST_UPDATE, "small left", clock.serial(300, Armour.class))
                .addSystem(Stage.POST_UPDATE, "small right", clock.serial(300, Armour.class))
                .addSystem(Stage.LAST, "small flush", recording(commands -> commands.run(world -> clock.work(400))));
    }

    private static Profile profile(App.Builder builder) {
        App app = builder.build();
        Worlds.spawnNumbered(app.world(), 1_024);
        return WorkClock.profile(app, 4);
    }

    private static Bottleneck first(Profile profile, int cores) {
        List<Bottleneck> ranked = profile.bottlenecks(cores);
        assertThat(ranked).extracting(Bottleneck::saving).isSortedAccordingTo(Comparator.reverseOrder());
        return ranked.get(0);
    }

    @Test
    void aConflictComesFirstWithItsSavingAndMendingItSavesThatMuch() {
        Profile planted = profile(background()
                .addSystem(UPDATE, "wind", clock.serial(4_000, Velocity.class))
                .addSystem(UPDATE, "steer", clock.serial(4_000, Velocity.class)));
        Profile mended = profile(background()
                .addSystem(UPDATE, "wind", clock.serial(4_000, Position.class))
                .addSystem(UPDATE, "steer", clock.serial(4_000, Velocity.class)));

        Bottleneck first = first(planted, 2);
        assertThat(first.description())
                .isEqualTo(
                        "'steer' waits for 'wind': both write Velocity. Without that edge the frame is 28% shorter.");
        assertThat(first.saving())
                .isCloseTo(1 - planted.predictedSpeedUp(2) / mended.predictedSpeedUp(2), within(1e-9));
        assertThat(planted.bottlenecks(2)).hasSizeGreaterThan(3);
        for (int cores : List.of(4, 8, 16, 64)) {
            assertThat(first(planted, cores).systems()).containsExactly("steer", "wind");
        }
        assertThat(planted.toText())
                .contains("1. " + first.description(), first.advice(), "Prediction", "has one thread");
    }

    @Test
    void anOrderingComesFirst() {
        Profile profile = profile(background()
                .addSystem(UPDATE, "wind", clock.serial(4_000))
                .addSystem(UPDATE, "steer", system -> clock.serial(4_000).setUp(system.after("wind"))));

        assertThat(first(profile, 2).description())
                .startsWith("'steer' waits for 'wind': 'steer' is ordered after 'wind'.");
        assertThat(first(profile, 2).advice()).contains("before or after");
    }

    @Test
    void aTypeThatManyWriteComesFirstAsOneThing() {
        App.Builder builder = background();
        IntStream.range(0, 8)
                .forEach(number -> builder.addSystem(UPDATE, "force " + number, clock.serial(1_000, Velocity.class)));

        assertThat(first(profile(builder), 8).description())
                .startsWith("'force 0', 'force 1', 'force 2' and 5 more take turns on Velocity in UPDATE.");
    }

    @Test
    void aSerialSystemComesFirst() {
        Bottleneck first = first(
                profile(background()
                        .addSystem(UPDATE, "index", clock.serial(5_000))
                        .addSystem(UPDATE, "beside", clock.serial(1_000))),
                4);

        assertThat(first.description()).startsWith("'index' works on one thread for 5.00 ms a frame.");
    }

    @Test
    void equalSerialSystemsThatHideEachOtherComeFirstTogether() {
        Profile profile = profile(background()
                .addSystem(UPDATE, "left", clock.serial(5_000))
                .addSystem(UPDATE, "right", clock.serial(5_000)));

        assertThat(first(profile, 16).systems()).containsExactly("left", "right");
        assertThat(first(profile, 16).advice()).contains("parallelForEach");
        assertThat(profile.bottlenecks(2)).noneMatch(found -> found.systems().contains("left"));
    }

    @Test
    void aLoopOverTooFewRowsComesFirst() {
        App app =
                clock.builder().addSystem(UPDATE, "few", clock.parallel(5_000)).build();
        Worlds.spawnNumbered(app.world(), 3);
        Profile profile = WorkClock.profile(app, 2);

        assertThat(first(profile, 16).description()).contains("'few'", "only 3 threads");
        assertThat(profile.predictedSpeedUp(16)).isCloseTo(3, within(0.01));
    }

    @Test
    void anExclusiveSystemComesFirst() {
        Profile profile = profile(background()
                .addSystem(UPDATE, "before", clock.serial(3_000))
                .addSystem(UPDATE, "greedy", system -> {
                    system.world();
                    return () -> clock.work(3_000);
                })
                .addSystem(UPDATE, "after", clock.serial(3_000)));

        assertThat(first(profile, 4).description()).startsWith("'greedy' is exclusive");
    }

    @Test
    void systemsThatAllNeedTheDriverComeFirst() {
        App.Builder builder = background();
        List.of("draw", "sound", "input")
                .forEach(name -> builder.addSystem(
                        UPDATE, name, system -> clock.serial(3_000).setUp(system.onDriverThread())));

        assertThat(first(profile(builder), 4).description())
                .startsWith("'draw', 'sound' and 'input' take turns on the driver thread.");
    }

    @Test
    void aFlushComesFirst() {
        Profile profile = profile(background()
                .addObserver(Ping.class, "slow", system -> ping -> clock.work(5))
                .addSystem(UPDATE, "breed", system -> {
                    Query all = system.query();
                    return () -> all.parallelForEach(row -> row.commands().trigger(new Ping(0)));
                }));

        assertThat(first(profile, 2).description())
                .startsWith(
                        "The flush of UPDATE applies 1,024 commands a frame, from 'breed', and takes 5.12 ms a frame on one thread.");
    }

    @Test
    void aDrainComesFirst() {
        App app = background()
                .addObserver(Ping.class, "slow", system -> ping -> clock.work(50))
                .build();
        IntStream.range(0, 200).forEach(number -> app.inbox().send(new Ping(number)));

        assertThat(first(WorkClock.profile(app, 2), 2).description())
                .startsWith("The inbox's drain delivers 100 sends a frame, and takes 5.00 ms a frame on one thread.");
    }

    @Test
    void aListenerBetweenStagesComesFirst() {
        assertThat(first(profile(background().afterEachStage((stage, world) -> clock.work(1_000))), 2)
                        .description())
                .contains("afterEachStage");
    }

    @Test
    void workTooSmallToShareIsNamedAsSuch() {
        Profile profile = profile(
                clock.builder().addSystem(UPDATE, "left", clock.serial(2)).addSystem(UPDATE, "right", clock.serial(2)));

        assertThat(profile.predictedSpeedUp(2)).isEqualTo(1);
        assertThat(profile.bottlenecks(2))
                .singleElement()
                .extracting(Bottleneck::description)
                .asString()
                .startsWith("A run of UPDATE is only 4.00 us of work");
    }

    @Test
    void systemsThatNeverRunInOneFrameAreNotBlamedForWaiting() {
        App.Builder builder = clock.builder();
        for (int parity : List.of(0, 1)) {
            builder.addSystem(
                    UPDATE,
                    "turn " + parity,
                    system -> clock.serial(4_000, Velocity.class).setUp(system.runIf(condition -> {
                        ReadResource<Time> time = condition.readResource(Time.class);
                        return () -> time.get().frame() % 2 == parity;
                    })));
        }

        assertThat(profile(builder).bottlenecks(2))
                .hasSize(2)
                .allSatisfy(found -> assertThat(found.description()).contains("works on one thread for 2.00 ms"));
    }

    @Test
    void anAppThatScalesHasNoBottleneck() {
        Profile profile = profile(clock.builder().addSystem(UPDATE, "scales", clock.parallel(10)));

        assertThat(profile.bottlenecks(16)).isEmpty();
        assertThat(profile.predictedSpeedUp(16)).isCloseTo(16, within(1e-9));
        assertThat(profile.toText()).contains("Nothing that is worth 1%");
    }

    @Test
    void thePredictionFollowsAmdahlsLawWithTheFlushAsSerialWork() {
        Profile profile = profile(clock.builder()
                .addSystem(UPDATE, "scales", clock.parallel(9))
                .addSystem(Stage.LAST, "flush", recording(commands -> commands.run(world -> clock.work(1_024)))));

        for (int cores : List.of(1, 2, 4, 8, 16, 64)) {
            assertThat(profile.predictedSpeedUp(cores)).isCloseTo(1 / (0.1 + 0.9 / cores), within(1e-9));
        }
    }

    @Test
    void theCriticalPathIsTheSlowestChainAndNotTheLongest() {
        Profile profile = profile(clock.builder()
                .addSystem(UPDATE, "source", clock.serial(100, Position.class, Velocity.class))
                .addSystem(UPDATE, "light 1", clock.serial(100, Position.class))
                .addSystem(UPDATE, "light 2", clock.serial(100, Position.class))
                .addSystem(UPDATE, "heavy", clock.serial(300, Velocity.class))
                .addSystem(UPDATE, "apart", clock.serial(450))
                .addSystem(UPDATE, "sink", clock.serial(100, Position.class, Velocity.class)));

        assertThat(profile.criticalPath(UPDATE)).containsExactly("source", "heavy", "sink");
    }

    @Test
    void saysSoWhenHelpersNeverCame() {
        ForkJoinPool stopped = new ForkJoinPool(1);
        stopped.shutdown();
        Measurements measured = ((AppProfile) profile(
                        clock.builder().threads(2).pool(stopped).addSystem(UPDATE, "scales", clock.parallel(10))))
                .measured();

        assertThat(Conclusion.of(measured, 2))
                .anyMatch(sentence -> sentence.contains("10.2 ms is well above the predicted 5.12 ms"));
        assertThat(Conclusion.of(measured, 1))
                .anyMatch(sentence -> sentence.contains("more threads than the machine's 1 core"));
    }

    @Test
    void systemsThatTakeTurnsByThemselvesArePredictedNoGain() {
        App.Builder builder = clock.builder();
        for (int number = 0; number < 40; number++) {
            int turn = number;
            builder.addSystem(
                    UPDATE,
                    "turn " + turn,
                    withResource(Time.class, time -> clock.work(time.frame() % 40 == turn ? 1_000 : 0)));
        }

        assertThat(WorkClock.profile(builder.build(), 400).predictedSpeedUp(64)).isCloseTo(1, within(1e-9));
    }

    @Test
    void oneStallDoesNotLeadTheRankingButARareHeavyFrameDoes() {
        IntFunction<Profile> withSpikeEvery = period -> WorkClock.profile(
                clock.builder()
                        .addSystem(Stage.LAST, "steady", clock.serial(200))
                        .addSystem(
                                UPDATE,
                                "spike",
                                withResource(Time.class, time -> clock.work(time.frame() % period == 0 ? 200_000 : 1)))
                        .build(),
                300);

        assertThat(first(withSpikeEvery.apply(300), 2).systems()).containsExactly("steady");
        assertThat(first(withSpikeEvery.apply(100), 2).description())
                .startsWith("'spike' works on one thread for 2.00 ms a frame.");
    }

    @Test
    void aLongChainGivesOneEdgeAndNotItsNeighboursToo() {
        App.Builder builder = clock.builder();
        IntStream.range(0, 40)
                .forEach(number -> builder.addSystem(
                        UPDATE,
                        "link " + number,
                        system ->
                                clock.serial(100).setUp(number == 0 ? system : system.after("link " + (number - 1)))));

        assertThat(profile(builder).bottlenecks(2))
                .filteredOn(found -> found.description().contains("waits for"))
                .singleElement()
                .extracting(Bottleneck::systems)
                .isEqualTo(List.of("link 20", "link 19"));
    }
}
