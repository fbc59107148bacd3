package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Systems.withResource;
import static dev.heddle.support.Waits.meet;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Consumer;
import java.util.stream.IntStream;

class OnDemandStagesTest {
    private static final Stage TURN = Stage.named("turn");

    private final List<Object> log = new ArrayList<>();

    private static SystemFactory withWorld(Consumer<World> body) {
        return system -> {
            World world = system.world();
            return () -> body.accept(world);
        };
    }

    @EachThreadCount
    void aStageRunsAndFlushesOnlyWhenAskedFor(Apps apps) {
        App app = apps.build(b -> b.addStageOnDemand(TURN).addSystem(TURN, "spawn", recording(Commands::spawn)));
        app.update();
        assertThat(app.world().entityCount()).isZero();
        app.world().runStage(TURN);
        app.world().runStage(TURN);
        assertThat(app.world().entityCount()).isEqualTo(2);
    }

    @EachThreadCount
    void systemsAndTheirLoopsRunInParallelInsideAnExclusiveSystem(Apps apps) {
        CyclicBarrier both = new CyclicBarrier(Math.min(2, apps.threads()));
        App app = apps.build(b -> b.addStageOnDemand(TURN)
                .addSystem(TURN, "meet", doing(() -> meet(both)))
                .addSystem(TURN, "heal", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> {
                        meet(both);
                        query.parallelForEach(row -> {
                            health.set(row, new Health(health.get(row).value() + 1));
                            row.commands().spawn(new Armour(health.get(row).value()));
                        });
                    };
                })
                .addSystem(UPDATE, "turns", withWorld(world -> {
                    world.runStage(TURN);
                    log.add(world.entityCount());
                    world.runStage(TURN);
                    log.add(world.entityCount());
                })));
        spawnNumbered(app.world(), 5000);
        app.update();
        assertThat(log).containsExactly(10_000, 15_000);
        assertThat(valuesOf(app.world(), Armour.class))
                .isEqualTo(IntStream.concat(IntStream.range(1, 5001), IntStream.range(2, 5002))
                        .mapToObj(Armour::new)
                        .toList());
    }

    @EachThreadCount
    void theEnclosingStagesCommandsStillWaitForItsOwnEnd(Apps apps) {
        App app = apps.build(b -> b.addStageOnDemand(TURN)
                .addSystem(TURN, "inner", recording(commands -> commands.spawn(new Health(1))))
                .addSystem(UPDATE, "earlier", recording(commands -> commands.spawn(new Health(2))))
                .addSystem(UPDATE, "outer", system -> {
                    World world = system.world();
                    Commands commands = system.commands();
                    return () -> {
                        commands.spawn(new Health(3));
                        world.runStage(TURN);
                        log.add(world.entityCount());
                        commands.spawn(new Health(4));
                    };
                }));
        app.update();
        assertThat(log).containsExactly(1);
        assertThat(valuesOf(app.world(), Health.class))
                .extracting(Health::value)
                .containsExactly(1, 2, 3, 4);
    }

    @EachThreadCount
    void changesAreSeenAcrossTheStagesBordersOnce(Apps apps) {
        SystemFactory count = system -> {
            Query changed = system.query().changed(Health.class);
            return () -> log.add(changed.count());
        };
        App app = apps.build(b -> b.addStageOnDemand(TURN)
                .addSystem(TURN, "inner", count)
                .addOnce(UPDATE, "outer", system -> {
                    World world = system.world();
                    return () -> {
                        world.spawn(new Health(1));
                        world.runStage(TURN);
                        world.runStage(TURN);
                        spawnNumbered(world, 2);
                        world.runStage(TURN);
                        return true;
                    };
                })
                .addSystem(UPDATE, "later", count));
        app.update();
        app.update();
        assertThat(log).containsExactly(1, 0, 2, 3, 0);
    }

    @EachThreadCount
    void aFailureNamesTheInnerSystemAndStage(Apps apps) {
        App app = apps.build(b -> b.addStageOnDemand(TURN)
                .addSystem(TURN, "inner", withResource(Score.class, log::add))
                .addSystem(UPDATE, "outer", withWorld(world -> world.runStage(TURN))));
        SystemFailure failure = failureOf(app::update);
        assertThat(failure.system()).isEqualTo("inner");
        assertThat(failure.stage()).isEqualTo(TURN);
        assertThat(failure).hasCauseInstanceOf(NoSuchElementException.class);
    }

    @EachThreadCount
    void onlyAnOnDemandStageThatIsNotRunningCanBeRun(Apps apps) {
        World world = apps.build(b -> b.addStageOnDemand(TURN).addSystem(TURN, "again", withWorld(inner -> {
                    assertIllegalState(() -> inner.runStage(TURN), "turn", "already running");
                    log.add("refused");
                })))
                .world();
        assertIllegalArgument(() -> world.runStage(UPDATE), "UPDATE", "addStageOnDemand");
        assertIllegalArgument(() -> world.runStage(Stage.named("unknown")), "unknown", "addStageOnDemand");
        world.runStage(TURN);
        assertThat(log).containsExactly("refused");
    }
}
