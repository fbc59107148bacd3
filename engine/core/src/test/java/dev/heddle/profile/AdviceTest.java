package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.profiler.report.AppProfile;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Advice starts from the largest cost, suits what was measured, and promises no more than that. Times are made up. */
class AdviceTest {
    record Hit(Entity target) {}

    record Wrapped(Health health) {}

    static final class Bag {}

    private final WorkClock clock = new WorkClock();

    private static Profile profile(App.Builder builder, int entities) {
        App app = builder.build();
        Worlds.spawnNumbered(app.world(), entities);
        return WorkClock.profile(app, 4);
    }

    private static SystemFactory withQuery(Consumer<Query> body) {
        return system -> {
            Query all = system.query().with(Health.class);
            return () -> body.accept(all);
        };
    }

    private Collector<Row, ?, ?> collector(long microsPerRow, long microsToCombine) {
        return Collector.of(Object::new, (part, row) -> clock.work(microsPerRow), (left, right) -> {
            clock.work(microsToCombine);
            return left;
        });
    }

    private static Stream<Bottleneck> allBottlenecks(Profile profile) {
        return Stream.of(2, 4, 16, 64).flatMap(cores -> profile.bottlenecks(cores).stream());
    }

    @Test
    void loopsThatAreTooCheapToShareAreNotToldToBeParallel() {
        List<Consumer<Query>> loops = List.of(
                query -> query.parallelCollect(collector(1, 0)),
                query -> query.parallelForEach(row -> clock.work(1)),
                query -> query.parallelForEachBatch(batch -> clock.work(1)));
        for (Consumer<Query> loop : loops) {
            for (int repeats : List.of(1, 100)) {
                Profile profile = profile(
                        clock.builder()
                                .addSystem(
                                        UPDATE,
                                        "sum",
                                        withQuery(query ->
                                                IntStream.range(0, repeats).forEach(repeat -> loop.accept(query)))),
                        19);

                assertThat(profile.system("sum").nanosPerRow()).isEqualTo(1_000);
                assertThat(allBottlenecks(profile)).isEmpty();
            }
        }
    }

    @Test
    void aCostlyCombinerIsNamedInsteadOfAParallelLoop() {
        Profile profile = profile(
                clock.builder()
                        .addSystem(UPDATE, "one", withQuery(query -> query.parallelCollect(collector(1, 500))))
                        .addSystem(UPDATE, "other", withQuery(query -> query.parallelCollect(collector(1, 500)))),
                19);

        assertThat(profile.bottlenecks(16)).isNotEmpty();
        assertThat(allBottlenecks(profile)).noneMatch(found -> found.advice().contains("Use parallel"));
        assertThat(profile(
                                clock.builder()
                                        .addSystem(
                                                UPDATE,
                                                "one",
                                                withQuery(query -> query.parallelCollect(collector(1, 500)))),
                                19)
                        .bottlenecks(2))
                .singleElement()
                .satisfies(found -> {
                    assertThat(found.description()).contains("on one thread for 9.00 ms");
                    assertThat(found.advice()).contains("combiner");
                });
    }

    @Test
    void addressedMessagesAreNotToldToBeParallelOrToFindMoreEntities() {
        Profile profile = profile(
                clock.builder()
                        .addSystem(UPDATE, "aim", system -> {
                            Query all = system.query();
                            MessageWriter<Hit> hits = system.writeMessages(Hit.class);
                            return () -> all.forEach(row -> hits.write(new Hit(row.entity())));
                        })
                        .addSystem(UPDATE, "hurt", system -> {
                            Query all = system.query();
                            MessageReader<Hit> hits = system.readMessages(Hit.class);
                            return () -> hits.parallelForEach(
                                    all,
                                    hit -> {
                                        clock.work(1);
                                        return hit.target();
                                    },
                                    (row, hit) -> clock.work(1));
                        }),
                1_024);

        assertThat(profile.system("hurt").nanosPerRow()).isEqualTo(2_000);
        assertThat(allBottlenecks(profile)).isEmpty();
    }

    @Test
    void theParallelLoopsOfObserversCommandsAndListenersAreNotCalledSerial() {
        Consumer<World> loop = world -> world.query().parallelForEach(row -> clock.work(10));
        App app = clock.builder()
                .addSystem(UPDATE, "records", recording(commands -> {
                    commands.run(loop);
                    commands.trigger(new Ping(0));
                }))
                .addSystem(Stage.LAST, "direct", system -> {
                    World world = system.world();
                    return () -> world.trigger(new Ping(0));
                })
                .addObserver(Ping.class, "loops", system -> {
                    Query all = system.query();
                    return ping -> all.parallelForEach(row -> clock.work(10));
                })
                .afterEachStage((stage, world) -> loop.accept(world))
                .build();
        Worlds.spawnNumbered(app.world(), 1_024);
        app.profiler().start();
        app.update();
        app.profiler().reset();
        app.inbox().send(new Ping(0));
        Profile profile = WorkClock.profile(app, 1);

        assertThat(profile.drains().total()).isEqualTo(Duration.ofNanos(10_240_000));
        assertThat(allBottlenecks(profile)).isEmpty();
    }

    @Test
    void theLargestCostsAreInOrderAndEachIsBoundByItsOwnTime() {
        Profile profile = profile(
                clock.builder()
                        .addSystem(UPDATE, "tiny", clock.serial(50))
                        .addSystem(UPDATE, "small", clock.serial(950))
                        .addSystem(UPDATE, "large", clock.parallel(40))
                        .addSystem(Stage.LAST, "records", recording(commands -> {
                            commands.run(world -> clock.work(2_000));
                            commands.trigger(new Ping(0));
                        }))
                        .addObserver(Ping.class, "hears", system -> ping -> clock.work(3_000)),
                100);

        assertThat(profile.largestCosts())
                .extracting(found -> found.systems().get(0), Bottleneck::saving)
                .containsExactly(
                        tuple("large", 0.4), tuple("hears", 0.3), tuple("records", 0.2), tuple("small", 0.095));
        assertThat(profile.toText())
                .containsSubsequence("1. 'large' takes 4.00 ms a frame, at 40.0 us and", "What holds it back");
    }

    @Test
    void noSavingExceedsTheTimeOfItsSystemsHoweverUnevenTheirRuns() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            App.Builder builder = clock.builder().addSystem(UPDATE, "steady", clock.parallel(64));
            for (int number = 0; number < 3; number++) {
                builder.addSystem(UPDATE, "rare " + number, system -> {
                    system.after("steady");
                    return () -> clock.work(random.nextInt(40) == 0 ? 4_000 : 0);
                });
            }
            App app = builder.build();
            Worlds.spawnNumbered(app.world(), 128);
            Profile profile = WorkClock.profile(app, 150);
            double frames = profile.frames().total().toNanos() / profile.predictedSpeedUp(16);

            assertThat(profile.bottlenecks(16))
                    .isNotEmpty()
                    .allSatisfy(found -> assertThat(found.saving() * frames)
                            .as(found.description())
                            .isLessThanOrEqualTo(found.systems().stream()
                                    .mapToDouble(
                                            name -> profile.system(name).total().toNanos())
                                    .sum()));
        }
    }

    @Test
    void aFlushIsOnlyToldOfTheCommandsThatItHas() {
        Function<Consumer<Row>, String> adviceFor = command -> profile(
                        clock.builder().addSystem(UPDATE, "records", system -> {
                            Query all = system.query().with(Health.class);
                            Commands commands = system.commands();
                            return () -> {
                                all.parallelForEach(command);
                                commands.run(world -> clock.work(1_000));
                            };
                        }),
                        100)
                .largestCosts()
                .get(0)
                .advice();

        assertThat(adviceFor.apply(row -> row.commands().insert(row.entity(), new Asleep())))
                .contains("addSparse")
                .doesNotContain("spawnBatch");
        assertThat(adviceFor.apply(row -> row.commands().spawn(new Asleep())))
                .contains("spawnBatch")
                .doesNotContain("addSparse");
        assertThat(adviceFor.apply(row -> row.commands().trigger(new Ping(0))))
                .doesNotContain("addSparse", "spawnBatch");
    }

    @Test
    void aTypeThatIsSparseAlreadyIsNotAdvisedToBe() {
        App.Builder builder = clock.builder().addSparse(Asleep.class).addSystem(UPDATE, "records", system -> {
            Query all = system.query().with(Health.class);
            Commands commands = system.commands();
            return () -> {
                all.parallelForEach(row -> {
                    row.commands().insert(row.entity(), new Asleep());
                    row.commands().remove(row.entity(), Asleep.class);
                });
                commands.run(world -> clock.work(1_000));
            };
        });

        assertThat(profile(builder, 100).largestCosts().get(0).advice())
                .contains("fewer commands")
                .doesNotContain("addSparse");
    }

    @Test
    void whatASystemDeclaresReachesTheAdvice() {
        Profile profile = profile(
                clock.builder().addSystem(UPDATE, "uses", system -> {
                    system.world();
                    return clock.serial(100, Bag.class, Wrapped.class, Health.class, Asleep.class)
                            .setUp(system);
                }),
                1);

        assertThat(((AppProfile) profile).measured().costs().get(0).traits())
                .isEqualTo(new Subject.Traits(
                        true,
                        Map.of("Bag", "it is stored by reference, because it is not a record"),
                        List.of("Wrapped", "Health"),
                        List.of("Wrapped")));
        assertThat(profile.largestCosts().get(0).description()).contains("Likely cause", "Bag", "not a record");
    }
}
