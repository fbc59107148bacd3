package dev.heddle.behaviour;

import static dev.heddle.SendResult.CLOSED;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Waits.meet;
import static dev.heddle.support.Waits.resultOf;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Spawner;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

class FailureTest {
    private final RuntimeException boom = new ArithmeticException("boom");
    private final List<SystemFailure> handled = new ArrayList<>();

    private boolean explode() {
        throw boom;
    }

    @EachThreadCount
    void aFailureNamesItsSystemStageAndFrameAndDropsTheStagesCommands(Apps apps) {
        AtomicInteger later = new AtomicInteger();
        App app = apps.build(b -> b.addSystem(UPDATE, "spawn", recording(Commands::spawn))
                .addSystem(UPDATE, "move", system -> {
                    system.after("spawn");
                    return () -> {
                        if (later.get() == 4) {
                            explode();
                        }
                    };
                })
                .addSystem(UPDATE, "next", system -> {
                    system.after("move");
                    return later::incrementAndGet;
                })
                .addSystem(LAST, "last", doing(later::incrementAndGet)));
        app.update();
        app.update();
        SystemFailure failure = failureOf(app::update);
        assertThat(failure)
                .hasMessageContainingAll("'move'", "UPDATE", "frame 3")
                .cause()
                .isSameAs(boom);
        assertThat(List.of(failure.system(), failure.stage(), failure.frame())).containsExactly("move", UPDATE, 3L);
        assertThat(later).hasValue(4);
        assertThat(app.world().entityCount()).isEqualTo(2);
    }

    @EachThreadCount
    void runningSystemsFinishBeforeTheFailureIsThrown(Apps apps) {
        CyclicBarrier both = new CyclicBarrier(Math.min(2, apps.threads()));
        AtomicInteger rows = new AtomicInteger();
        App app = apps.build(b -> b.addSystem(UPDATE, "long", system -> {
                    Query query = system.query();
                    return () -> {
                        meet(both);
                        query.parallelForEach(row -> rows.incrementAndGet());
                    };
                })
                .addSystem(UPDATE, "fail", system -> {
                    system.onDriverThread();
                    return () -> {
                        meet(both);
                        explode();
                    };
                }));
        spawnNumbered(app.world(), 100_000);
        assertThat(failureOf(app::update).system()).isEqualTo("fail");
        assertThat(rows).hasValue(100_000);
    }

    @EachThreadCount
    void aConditionObserverOrCommandFailsLikeASystem(Apps apps) {
        for (Plugin culprit : List.<Plugin>of(
                b -> b.addSystem(UPDATE, "culprit", system -> {
                    system.runIf(condition -> this::explode);
                    return () -> {};
                }),
                b -> b.addSystem(UPDATE, "culprit", recording(commands -> commands.run(world -> explode()))),
                b -> b.addObserver(Ping.class, "culprit", system -> ping -> explode())
                        .addSystem(UPDATE, "raise", recording(commands -> commands.trigger(new Ping(1)))))) {
            App app = apps.build(b -> b.addPlugin(culprit).addSystem(UPDATE, "spawn", system -> {
                Spawner spawner = system.spawner();
                return spawner::spawn;
            }));
            assertThat(failureOf(app::update))
                    .hasMessageContainingAll("'culprit'", "UPDATE", "frame 1")
                    .cause()
                    .isSameAs(boom);
            assertThat(app.world().entityCount()).isZero();
            assertIllegalState(app::update, "failed");
        }
    }

    @EachThreadCount
    void aFailedAppRefusesFramesAndSendsButCanBeInspected(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "fail", system -> {
            Query query = system.query();
            Write<Health> health = query.write(Health.class);
            return () -> {
                health.set(query.single(), new Health(2));
                explode();
            };
        }));
        app.world().spawn(new Health(1));
        app.beginFrame(ZERO);
        CompletableFuture<Integer> pending = app.inbox().call(World::entityCount);
        SystemFailure failure = failureOf(app::endFrame);
        assertThatThrownBy(app::update)
                .isInstanceOf(IllegalStateException.class)
                .cause()
                .isSameAs(failure);
        assertThat(app.inbox().send(new Ping(1))).isEqualTo(CLOSED);
        assertThat(resultOf(pending.<Throwable>handle((count, thrown) -> thrown)))
                .cause()
                .isSameAs(failure);
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(2));
    }

    @EachThreadCount
    void aHandlerKeepsTheAppGoingWithoutTheFailedRunsCommands(Apps apps) {
        App app = apps.build(b -> b.onFailure(handled::add)
                .addSystem(UPDATE, "first", system -> {
                    Spawner spawner = system.spawner();
                    Query query = system.query();
                    return () -> {
                        spawner.spawn(new Name("first"));
                        query.parallelForEach(row -> row.commands().despawn(row.entity()));
                        explode();
                    };
                })
                .addSystem(UPDATE, "second", recording(commands -> commands.spawn(new Name("second"))))
                .addSystem(LAST, "last", recording(commands -> commands.spawn(new Name("last")))));
        spawnNumbered(app.world(), 100);
        app.update();
        assertThat(handled).map(SystemFailure::system).containsExactly("first");
        assertThat(valuesOf(app.world(), Name.class)).map(Name::text).containsExactly("second", "last");
        app.update();
        assertThat(app.world().entityCount()).isEqualTo(104);
    }

    @EachThreadCount
    void anErrorOrAThrowingHandlerStopsTheAppEvenSo(Apps apps) {
        App erring = apps.build(b -> b.onFailure(handled::add).addSystem(UPDATE, "fail", doing(() -> {
            throw new LinkageError("fatal");
        })));
        App rethrowing = apps.build(b -> b.onFailure(failure -> {
                    throw failure;
                })
                .addSystem(UPDATE, "fail", doing(this::explode)));
        for (App app : List.of(erring, rethrowing)) {
            assertThat(failureOf(app::update).system()).isEqualTo("fail");
            assertIllegalState(app::update, "failed");
        }
        assertThat(handled).isEmpty();
    }

    @EachThreadCount
    void aCallThatThrowsFailsOnlyItsOwnFuture(Apps apps) {
        App app = apps.build(b -> {});
        CompletableFuture<Boolean> bad = app.inbox().call(world -> explode());
        Future<Entity> good = app.inbox().call(World::spawn);
        app.update();
        app.update();
        assertThat(resultOf(bad.<Throwable>handle((result, thrown) -> thrown))).isSameAs(boom);
        assertThat(app.world().isAlive(resultOf(good))).isTrue();
    }

    @EachThreadCount
    void anObserverThatFailsBetweenFramesStopsTheApp(Apps apps) {
        App app = apps.build(b -> b.addObserver(Ping.class, "fail", system -> ping -> explode()));
        assertThat(failureOf(() -> app.world().trigger(new Ping(1))).stage()).isNull();
        assertIllegalState(app::update, "failed");
        assertThat(app.inbox().send(new Ping(1))).isEqualTo(CLOSED);
    }

    @EachThreadCount
    void aHandlerGetsFailuresInTheTotalOrderAndAFailedCommandDropsTheRestOfItsRun(Apps apps) {
        App app = apps.build(b -> b.onFailure(handled::add)
                .addSystem(UPDATE, "first", doing(this::explode))
                .addSystem(UPDATE, "second", doing(this::explode))
                .addSystem(UPDATE, "third", recording(commands -> {
                    commands.spawn(new Name("before"));
                    commands.run(world -> explode());
                    commands.spawn(new Name("after"));
                }))
                .addSystem(UPDATE, "fourth", recording(commands -> commands.spawn(new Name("fourth")))));
        app.update();
        assertThat(handled).map(SystemFailure::system).containsExactly("first", "second", "third");
        assertThat(valuesOf(app.world(), Name.class)).map(Name::text).containsExactly("before", "fourth");
    }
}
