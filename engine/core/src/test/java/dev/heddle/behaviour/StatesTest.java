package dev.heddle.behaviour;

import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.state.States.onEnter;
import static dev.heddle.state.States.onExit;
import static dev.heddle.state.States.onTransition;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Systems.withResource;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.valuesOf;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

class StatesTest {
    private enum Screen {
        MENU,
        PLAYING,
        OVER
    }

    private enum Sound {
        ON,
        OFF
    }

    private final List<Object> log = new ArrayList<>();

    private <S extends Enum<S>> Plugin logged(S initial) {
        return builder -> {
            builder.addPlugin(States.startingIn(initial));
            S[] states = initial.getDeclaringClass().getEnumConstants();
            for (S state : states) {
                logIn(builder, onEnter(state), "enter " + state);
                logIn(builder, onExit(state), "exit " + state);
                for (S next : states) {
                    logIn(builder, onTransition(state, next), state + " to " + next);
                }
            }
        };
    }

    private void logIn(App.Builder builder, Stage stage, String entry) {
        builder.addSystem(stage, entry, doing(() -> log.add(entry)));
    }

    private App inMenu(Apps apps, Plugin more) {
        App app = apps.build(b -> b.addPlugin(logged(Screen.MENU)).addPlugin(more));
        app.update();
        log.clear();
        return app;
    }

    @EachThreadCount
    void theInitialStateIsEnteredOnceInTheFirstTransition(Apps apps) {
        App app = apps.build(b -> {
            b.addPlugin(logged(Screen.MENU));
            logIn(b, STARTUP, "startup");
            logIn(b, PRE_UPDATE, "pre");
            logIn(b, UPDATE, "update");
        });
        app.update();
        app.update();
        assertThat(log).containsExactly("startup", "pre", "enter MENU", "update", "pre", "update");
    }

    @EachThreadCount
    void aRequestInUpdateRunsExitTransitionAndEnterNextFrameEachWithAFlush(Apps apps) {
        App app = apps.build(b -> {
            b.addPlugin(States.startingIn(Screen.MENU))
                    .addSystem(UPDATE, "play", recording(commands -> States.request(commands, Screen.PLAYING)))
                    .addSystem(LAST, "read", withResource(Screen.class, log::add));
            Map.of(
                            "exit",
                            onExit(Screen.MENU),
                            "transition",
                            onTransition(Screen.MENU, Screen.PLAYING),
                            "enter",
                            onEnter(Screen.PLAYING))
                    .forEach((name, stage) -> b.addSystem(stage, name, system -> {
                        ReadResource<Screen> screen = system.readResource(Screen.class);
                        Query everything = system.query();
                        Commands commands = system.commands();
                        return () -> {
                            log.add(name + " " + screen.get() + " " + everything.count());
                            commands.spawn();
                        };
                    }));
        });
        app.update();
        app.update();
        assertThat(log)
                .containsExactly(
                        Screen.MENU, "exit PLAYING 0", "transition PLAYING 1", "enter PLAYING 2", Screen.PLAYING);
    }

    @EachThreadCount
    void aRequestInPreUpdateTakesEffectBeforeThatFramesSteps(Apps apps) {
        apps.build(b -> b.addPlugin(States.startingIn(Screen.MENU))
                        .addSystem(PRE_UPDATE, "play", recording(commands -> States.request(commands, Screen.PLAYING)))
                        .addSystem(onEnter(Screen.PLAYING), "spawn", recording(Commands::spawn))
                        .addSystem(FIXED_UPDATE, "count", system -> {
                            Query everything = system.query();
                            return () -> log.add(everything.count());
                        }))
                .runFixedStep(ZERO);
        assertThat(log).containsExactly(1);
    }

    @EachThreadCount
    void theLatestRequestWins(Apps apps) {
        App app = inMenu(apps, b -> {});
        States.request(app.world(), Screen.PLAYING);
        States.request(app.world(), Screen.OVER);
        app.update();
        assertThat(log).containsExactly("exit MENU", "MENU to OVER", "enter OVER");
    }

    @EachThreadCount
    void requestsFromAStepOrAnEnterSystemWaitAFrame(Apps apps) {
        App app = inMenu(
                apps,
                b -> b.fixedStep(ofMillis(10))
                        .addSystem(
                                FIXED_UPDATE, "play", recording(commands -> States.request(commands, Screen.PLAYING)))
                        .addSystem(
                                onEnter(Screen.PLAYING),
                                "lose",
                                recording(commands -> States.request(commands, Screen.OVER))));
        app.advance(ofMillis(30));
        assertThat(log).isEmpty();
        app.advance(ZERO);
        assertThat(log).containsExactly("exit MENU", "MENU to PLAYING", "enter PLAYING");
        app.advance(ZERO);
        assertThat(log).hasSize(6).endsWith("exit PLAYING", "PLAYING to OVER", "enter OVER");
    }

    @EachThreadCount
    void requestingThePresentStateDoesNothingButReenteringRunsAllThree(Apps apps) {
        App app = inMenu(apps, b -> {});
        States.request(app.world(), Screen.MENU);
        app.update();
        assertThat(log).isEmpty();
        app.inbox().submit(commands -> States.reenter(commands, Screen.MENU));
        app.update();
        assertThat(log).containsExactly("exit MENU", "MENU to MENU", "enter MENU");
    }

    @EachThreadCount
    void twoTypesExitTogetherThenTransitionThenEnter(Apps apps) {
        App app = inMenu(apps, logged(Sound.ON));
        States.request(app.world(), Sound.OFF);
        States.request(app.world(), Screen.PLAYING);
        app.update();
        assertThat(log)
                .containsExactly("exit MENU", "exit ON", "MENU to PLAYING", "ON to OFF", "enter PLAYING", "enter OFF");
    }

    @EachThreadCount
    void aStatesEntitiesAreDespawnedWithTheirChildrenAfterItsExitSystems(Apps apps) {
        App app = inMenu(
                apps,
                b -> b.addPlugin(Hierarchy.plugin()).addSystem(onExit(Screen.MENU), "count", system -> {
                    Query everything = system.query();
                    return () -> assertThat(everything.count()).isEqualTo(5);
                }));
        World world = app.world();
        Entity panel = world.spawn(new DespawnOnExit(Screen.MENU));
        world.spawn(new DespawnOnExit(Screen.MENU), new Parent(panel));
        world.spawn(new Parent(panel));
        world.spawn(new DespawnOnExit(Screen.MENU));
        Entity other = world.spawn(new DespawnOnExit(Screen.PLAYING));
        States.request(world, Screen.PLAYING);
        app.update();
        assertThat(entitiesWith(world)).containsExactly(other);
    }

    @EachThreadCount
    void aSystemGatedOnAStateRunsOnlyInIt(Apps apps) {
        AtomicInteger runs = new AtomicInteger();
        App app = inMenu(
                apps,
                b -> b.addSystem(UPDATE, "play", system -> {
                    system.runIf(States.in(Screen.PLAYING));
                    return runs::incrementAndGet;
                }));
        States.request(app.world(), Screen.PLAYING);
        app.update();
        app.update();
        States.request(app.world(), Screen.OVER);
        app.update();
        assertThat(runs).hasValue(2);
    }

    @EachThreadCount
    void aTypeWithoutItsPluginIsNamed(Apps apps) {
        World world = inMenu(apps, b -> {}).world();
        assertIllegalState(() -> States.request(world, Sound.OFF), "Sound", "States.startingIn");
        App gated = apps.build(b -> b.addSystem(UPDATE, "gated", system -> {
            system.runIf(States.in(Sound.ON));
            return () -> {};
        }));
        assertThat(failureOf(gated::update)).hasMessageContainingAll("gated", "Sound", "States.startingIn");
        assertIllegalState(
                apps.builder().addSystem(onEnter(Sound.ON), "play", doing(() -> {}))::build,
                "play",
                "Sound.ON",
                "plugin");
    }

    @EachThreadCount
    void aStateHasOneStartAndCannotBeWritten(Apps apps) {
        assertIllegalState(
                apps.builder().addPlugin(States.startingIn(Sound.ON)).addPlugin(States.startingIn(Sound.OFF))::build,
                "Sound");
        assertThatThrownBy(apps.builder().addPlugin(States.startingIn(Sound.ON)).addSystem(UPDATE, "write", system -> {
                    system.writeResource(Sound.class);
                    return () -> {};
                })::build)
                .hasMessageContaining("Sound");
    }

    @EachThreadCount
    void noSystemIsInAStateBeforeItsEnterStage(Apps apps) {
        App app = apps.build(b -> {
            b.addPlugin(States.startingIn(Screen.MENU));
            for (Stage stage : List.of(
                    STARTUP,
                    PRE_UPDATE,
                    onEnter(Screen.MENU),
                    onExit(Screen.MENU),
                    onTransition(Screen.MENU, Screen.OVER),
                    onEnter(Screen.OVER),
                    UPDATE)) {
                b.addSystem(stage, stage.name(), system -> {
                    BooleanSupplier inMenu = system.testOf(States.in(Screen.MENU));
                    BooleanSupplier isOver = system.testOf(States.in(Screen.OVER));
                    return () -> log.add(inMenu.getAsBoolean() ? "menu" : isOver.getAsBoolean() ? "over" : "neither");
                });
            }
        });

        app.update();
        assertThat(log).containsExactly("neither", "neither", "menu", "menu");
        log.clear();
        States.request(app.world(), Screen.OVER);
        app.update();
        assertThat(log).containsExactly("menu", "neither", "neither", "over", "over");
    }

    @EachThreadCount
    void aTypeOfStateCanBeAddedUnderASave(Apps apps) throws IOException {
        for (Plugin before : List.<Plugin>of(b -> {}, States.startingIn(Screen.MENU))) {
            for (Consumer<App> driving : List.<Consumer<App>>of(app -> {}, App::start, App::update)) {
                App old = apps.build(before);
                driving.accept(old);
                App next = apps.build(b -> b.addPlugin(States.startingIn(Sound.ON))
                        .addPlugin(before)
                        .addSystem(onEnter(Sound.ON), "enter", doing(() -> log.add("enter")))
                        .addSystem(PRE_UPDATE, "play", system -> {
                            system.runIf(States.in(Sound.ON));
                            return () -> log.add("play");
                        }));
                // The second restore is into an app that has run.
                for (int restores = 0; restores < 2; restores++) {
                    log.clear();
                    assertThat(SnapshotBytes.carry(old, next)).noneMatch(difference -> difference.contains("'heddle."));
                    SnapshotBytes.carry(next, next);
                    next.update();
                    next.update();

                    assertThat(log).containsExactly("enter", "play");
                }
            }
        }
    }

    @EachThreadCount
    void aTypeThatHasJustBeenAddedTakesRequests(Apps apps) throws IOException {
        App next = apps.build(b -> b.addPlugin(States.startingIn(Screen.MENU)).addPlugin(logged(Sound.ON)));
        SnapshotBytes.carry(inMenu(apps, b -> {}), next);

        States.request(next.world(), Sound.OFF);
        next.update();

        assertThat(log).containsExactly("enter ON", "exit ON", "ON to OFF", "enter OFF");
    }

    @EachThreadCount
    void aTypeOfStateCanBeDeletedUnderASave(Apps apps) throws IOException {
        App old = apps.build(b -> b.addPlugin(States.startingIn(Sound.ON)).addPlugin(States.startingIn(Screen.MENU)));
        old.update();
        Entity hum = old.world().spawn(new Health(1), new DespawnOnExit(Sound.ON));
        old.world().spawn(new Health(2), new DespawnOnExit(Screen.MENU));
        States.request(old.world(), Sound.OFF);
        States.request(old.world(), Screen.OVER);
        App withOne = apps.build(b -> b.addPlugin(States.startingIn(Screen.MENU))
                .snapshotRules(rules -> rules.declare(Health.class).discard(Sound.class.getName())));
        App keepingTheEnum = apps.build(b -> b.addPlugin(States.startingIn(Screen.MENU))
                .snapshotRules(rules -> rules.declare(Health.class, Sound.class)));
        App withNone = apps.build(b -> b.snapshotRules(rules ->
                rules.declare(Health.class).discard(Sound.class.getName()).discard(Screen.class.getName())));

        for (App next : List.of(withOne, keepingTheEnum, withNone)) {
            assertThat(SnapshotBytes.carry(old, next)).isEmpty();
            next.update();
        }

        assertThat(entitiesWith(withOne.world())).containsExactly(hum);
        assertThat(withOne.world().has(hum, DespawnOnExit.class)).isFalse();
        assertThat(keepingTheEnum.world().resource(Screen.class)).isEqualTo(Screen.OVER);
        assertThat(keepingTheEnum.world().resource(Sound.class)).isEqualTo(Sound.ON);
        assertThat(valuesOf(withNone.world(), Health.class)).hasSize(2);
        assertIllegalArgument(
                () -> SnapshotBytes.carry(
                        old,
                        apps.build(b -> b.addPlugin(States.startingIn(Screen.MENU))
                                .snapshotRules(
                                        rules -> rules.declare(Health.class).discard("another.Type")))),
                "Sound",
                "discard");
    }
}
