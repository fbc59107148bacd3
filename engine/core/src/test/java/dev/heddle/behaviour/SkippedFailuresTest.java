package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.SystemFactory;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a bad row, message or command costs an app that goes on. */
class SkippedFailuresTest {
    private static final int ROWS = 10_000;

    private RuntimeException boom = new ArithmeticException("boom");
    private final List<SystemFailure> handled = new ArrayList<>();

    private static List<BiConsumer<Query, Consumer<Row>>> everyRowLoop() {
        return List.of(
                Query::forEach,
                Query::parallelForEach,
                (query, body) -> query.parallelCollect(Collectors.summingInt(row -> {
                    body.accept(row);
                    return 1;
                })));
    }

    private void throwIf(boolean isBad) {
        if (isBad) {
            throw boom;
        }
    }

    private App isolating(Apps apps, Plugin parts) {
        handled.clear();
        return apps.build(b -> b.onFailure(handled::add).isolateFailures().addPlugin(parts));
    }

    /** Negates each health and records a score, and throws in between for every thousandth. */
    private SystemFactory negating(BiConsumer<Query, Consumer<Row>> loop, boolean isExclusive) {
        return system -> {
            Query query = isExclusive ? system.world().query() : system.query();
            Write<Health> health = query.write(Health.class);
            return () -> loop.accept(query, row -> {
                int value = health.get(row).value();
                row.commands().spawn(new Score(value));
                throwIf(value % 1_000 == 7);
                health.set(row, new Health(-value));
            });
        };
    }

    private static List<Health> negatedButForTheBad() {
        return IntStream.range(0, ROWS)
                .mapToObj(value -> new Health(value % 1_000 == 7 ? value : -value))
                .toList();
    }

    @EachThreadCount
    void aFailureNamesTheEntityOfItsRow(Apps apps) {
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            for (boolean isExclusive : List.of(false, true)) {
                App app = apps.build(b -> b.addSystem(UPDATE, "negate", negating(loop, isExclusive)));
                Entity bad = spawnNumbered(app.world(), ROWS).get(7);

                SystemFailure failure = failureOf(app::update);

                assertThat(failure.entity()).isEqualTo(bad);
                assertThat(failure).hasMessageContaining(bad.toString()).cause().isSameAs(boom);
            }
        }
    }

    @EachThreadCount
    void onlyTheBadRowsAndTheirCommandsAreSkipped(Apps apps) {
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            for (boolean isExclusive : List.of(false, true)) {
                App app = isolating(apps, b -> b.addSystem(UPDATE, "negate", negating(loop, isExclusive)));
                List<Entity> entities = spawnNumbered(app.world(), ROWS);

                app.update();

                assertThat(valuesOf(app.world(), Health.class)).isEqualTo(negatedButForTheBad());
                assertThat(valuesOf(app.world(), Score.class))
                        .isEqualTo(IntStream.range(0, ROWS)
                                .filter(value -> value % 1_000 != 7)
                                .mapToObj(Score::new)
                                .toList());
                assertThat(handled)
                        .map(SystemFailure::entity)
                        .isEqualTo(IntStream.range(0, 10)
                                .mapToObj(thousand -> entities.get(thousand * 1_000 + 7))
                                .toList());
            }
        }
    }

    @EachThreadCount
    void aParallelLoopThatFailsItsRunStillVisitsEveryOtherRow(Apps apps) {
        App app = apps.build(
                b -> b.onFailure(handled::add).addSystem(UPDATE, "negate", negating(Query::parallelForEach, false)));
        Entity firstBad = spawnNumbered(app.world(), ROWS).get(7);

        app.update();

        assertThat(valuesOf(app.world(), Health.class)).isEqualTo(negatedButForTheBad());
        assertThat(valuesOf(app.world(), Score.class)).isEmpty();
        assertThat(handled).map(SystemFailure::entity).containsExactly(firstBad);
    }

    @EachThreadCount
    void aParallelBatchThatThrowsFailsTheRunOnceAllOthersHaveRun(Apps apps) {
        AtomicInteger visited = new AtomicInteger();
        App app = isolating(
                apps,
                b -> b.addSystem(UPDATE, "count", system -> {
                    Query query = system.query();
                    return () -> query.parallelForEachBatch(batch -> {
                        visited.addAndGet(batch.end() - batch.start());
                        batch.commands().spawn(new Score(0));
                        throwIf(batch.start() == 0);
                    });
                }));
        spawnNumbered(app.world(), ROWS);

        app.update();

        assertThat(visited).hasValue(ROWS);
        assertThat(valuesOf(app.world(), Score.class)).isEmpty();
        assertThat(handled).singleElement().extracting(SystemFailure::entity).isNull();
    }

    @EachThreadCount
    void aBadMessageIsNamedAndCostsOnlyItsOwnCommandsEvenThoseOfALoopInside(Apps apps) {
        List<Entity> reserved = new ArrayList<>();
        App app = isolating(
                apps,
                b -> b.addSystem(UPDATE, "answer", system -> {
                    MessageWriter<Ping> writer = system.writeMessages(Ping.class);
                    MessageReader<Ping> reader = system.readMessages(Ping.class);
                    Spawner spawner = system.spawner();
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> {
                        IntStream.range(0, 3).forEach(number -> writer.write(new Ping(number)));
                        reader.forEach(ping -> {
                            reserved.add(spawner.spawn(new Armour(ping.number())));
                            query.parallelForEach(row -> {
                                row.commands().spawn(new Score(ping.number()));
                                throwIf(ping.number() == 1 && health.get(row).value() == 150);
                            });
                        });
                    };
                }));
        Entity bad = spawnNumbered(app.world(), 200).get(150);

        app.update();

        assertThat(reserved).map(app.world()::isAlive).containsExactly(true, false, true);
        assertThat(valuesOf(app.world(), Score.class)).hasSize(400).containsOnly(new Score(0), new Score(2));
        assertThat(handled).singleElement().satisfies(failure -> {
            assertThat(failure.input()).isEqualTo(new Ping(1));
            assertThat(failure.entity()).isEqualTo(bad);
            assertThat(failure).hasMessageContaining("Ping[number=1]");
        });
    }

    @EachThreadCount
    void ofNestedLoopsTheOutermostSkipsItsRow(Apps apps) {
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            App app = isolating(
                    apps,
                    b -> b.addSystem(UPDATE, "pair", system -> {
                        Query query = system.query();
                        Read<Health> health = query.read(Health.class);
                        return () -> loop.accept(query, row -> {
                            int own = health.get(row).value();
                            query.forEach(other ->
                                    throwIf(own == 1 && health.get(other).value() == 2));
                            row.commands().spawn(new Score(own));
                        });
                    }));
            Entity bad = spawnNumbered(app.world(), 3).get(1);

            app.update();

            assertThat(valuesOf(app.world(), Score.class)).containsExactly(new Score(0), new Score(2));
            assertThat(handled).map(SystemFailure::entity).containsExactly(bad);
        }
    }

    @EachThreadCount
    void aRowThatSetOffObserversBeforeItThrewLosesItsCommandsFromBeforeThem(Apps apps) {
        App app = isolating(
                apps,
                b -> b.addObserver(
                                Ping.class,
                                "echo",
                                observing((ping, commands) -> commands.spawn(new Armour(ping.number()))))
                        .addSystem(UPDATE, "raise", system -> {
                            World world = system.world();
                            Query query = system.query();
                            Read<Health> health = query.read(Health.class);
                            return () -> query.forEach(row -> {
                                int value = health.get(row).value();
                                row.commands().spawn(new Score(value));
                                world.trigger(new Ping(value));
                                row.commands().spawn(new Score(value));
                                throwIf(value == 1);
                            });
                        }));
        spawnNumbered(app.world(), 3);

        app.update();

        assertThat(valuesOf(app.world(), Score.class)).map(Score::value).containsExactly(0, 0, 2, 2);
        assertThat(valuesOf(app.world(), Armour.class)).map(Armour::value).containsExactly(0, 1, 2);
    }

    @EachThreadCount
    void aBadCommandSparesTheLaterOnesOfItsRun(Apps apps) {
        App app = isolating(
                apps,
                b -> b.addSystem(UPDATE, "record", recording(commands -> {
                    commands.run(world -> throwIf(true));
                    commands.spawn(new Score(1));
                })));

        app.update();

        assertThat(valuesOf(app.world(), Score.class)).hasSize(1);
        assertThat(handled).hasSize(1);
    }

    @EachThreadCount
    void theHandlerGetsTheFirstThousandOfARunAndAWarningCountsTheRest(Apps apps) {
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            App app = isolating(
                    apps,
                    b -> b.addSystem(UPDATE, "throw", system -> {
                        Query query = system.query();
                        return () -> loop.accept(query, row -> throwIf(true));
                    }));
            List<Entity> entities = spawnNumbered(app.world(), 1_500);

            app.update();

            assertThat(handled).map(SystemFailure::entity).isEqualTo(entities.subList(0, 1_000));
        }
        assertThat(apps.warnings())
                .hasSize(3)
                .allSatisfy(warning -> assertThat(warning).contains("'throw' skipped 500 more"));
    }

    @EachThreadCount
    void anErrorInARowStillStopsTheApp(Apps apps) {
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            App app = isolating(
                    apps,
                    b -> b.addSystem(UPDATE, "err", system -> {
                        Query query = system.query();
                        return () -> loop.accept(query, row -> {
                            throw new LinkageError("planted");
                        });
                    }));
            Entity first = spawnNumbered(app.world(), 500).get(0);

            assertThat(failureOf(app::update).entity()).isEqualTo(first);
            assertThat(handled).isEmpty();
        }
    }

    @EachThreadCount
    void anObserversFailureNamesItsEventAndEntity(Apps apps) {
        World world = isolating(apps, b -> b.onAdded(Name.class, "greet", system -> added -> throwIf(true)))
                .world();

        Entity entity = world.spawn(new Name("two\nlines" + "x".repeat(5_000)));

        assertThat(handled.get(0).entity()).isEqualTo(entity);
        assertThat(handled.get(0).input()).isInstanceOf(Added.class);
        assertThat(handled.get(0).getMessage()).contains("two?lines").hasSizeLessThan(400);
    }

    @EachThreadCount
    void anExceptionThatCannotDescribeItselfStillStopsTheApp(Apps apps) {
        RuntimeException mute = new IllegalStateException() {
            private static final long serialVersionUID = 1L;

            @Override
            public String getMessage() {
                throw boom;
            }
        };
        App app = apps.build(b -> b.addSystem(UPDATE, "mute", doing(() -> {
            throw mute;
        })));

        assertThat(failureOf(app::update).getMessage())
                .contains("'mute'", mute.getClass().getName());
    }

    @Test
    void isolatingNeedsAHandler() {
        assertIllegalState(App.builder().isolateFailures()::build, "isolateFailures", "onFailure");
    }

    @EachThreadCount
    void theFailureOfAnotherAppThatARowDrivesIsSkippedLikeAnyOther(Apps apps) {
        boom = new SystemFailure("inner", UPDATE, 1, boom);
        for (BiConsumer<Query, Consumer<Row>> loop : everyRowLoop()) {
            App app = isolating(apps, b -> b.addSystem(UPDATE, "negate", negating(loop, false)));
            spawnNumbered(app.world(), ROWS);

            app.update();

            assertThat(valuesOf(app.world(), Health.class)).isEqualTo(negatedButForTheBad());
        }
    }
}
