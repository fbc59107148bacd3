package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;

class ObserversTest {
    interface Signal {}

    record Alarm() implements Signal {}

    private final List<Object> log = new ArrayList<>();

    private Plugin spawningObserver(Class<?> type, String name) {
        return b -> b.addObserver(type, name, system -> {
            Query query = system.query();
            Commands commands = system.commands();
            return event -> {
                log.add(name + " saw " + query.count());
                commands.spawn(new Name(name));
            };
        });
    }

    private static Plugin countingDown() {
        return b -> b.addObserver(Ping.class, "countdown", observing((ping, commands) -> {
            if (ping.number() > 1) {
                commands.trigger(new Ping(ping.number() - 1));
            } else {
                commands.spawn();
            }
        }));
    }

    @EachThreadCount
    void observersOfTheClassAndItsSupertypesAllRunBeforeTheirCommands(Apps apps) {
        World world = apps.build(b -> b.addPlugin(spawningObserver(Signal.class, "signal"))
                        .addPlugin(spawningObserver(Ping.class, "ping"))
                        .addPlugin(spawningObserver(Alarm.class, "alarm"))
                        .addPlugin(spawningObserver(Object.class, "any")))
                .world();
        world.trigger(new Alarm());
        assertThat(log).containsExactly("signal saw 0", "alarm saw 0", "any saw 0");
        assertThat(valuesOf(world, Name.class)).map(Name::text).containsExactly("signal", "alarm", "any");
    }

    @EachThreadCount
    void aRecordedTriggerRunsInItsPlaceAmongTheCommands(Apps apps) {
        App app = apps.build(b -> b.addPlugin(spawningObserver(Alarm.class, "alarm"))
                .addSystem(UPDATE, "raise", recording(commands -> {
                    commands.spawn(new Name("before"));
                    commands.trigger(new Alarm());
                    commands.spawn(new Name("after"));
                    log.add("recorded");
                })));
        app.update();
        assertThat(log).containsExactly("recorded", "alarm saw 1");
        assertThat(valuesOf(app.world(), Name.class)).map(Name::text).containsExactly("before", "alarm", "after");
    }

    @EachThreadCount
    void aDirectTriggerInASystemLeavesThatSystemsCommandsAndRowsAlone(Apps apps) {
        App app = apps.build(b -> b.addPlugin(spawningObserver(Alarm.class, "alarm"))
                .addSystem(UPDATE, "raise", system -> {
                    World world = system.world();
                    Commands commands = system.commands();
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> query.forEach(row -> {
                        commands.spawn(new Name("system"));
                        world.trigger(new Alarm());
                        log.add(health.get(row));
                    });
                }));
        spawnNumbered(app.world(), 2);
        app.update();
        assertThat(log).containsExactly("alarm saw 2", new Health(0), "alarm saw 3", new Health(1));
        assertThat(valuesOf(app.world(), Name.class))
                .map(Name::text)
                .containsExactly("alarm", "alarm", "system", "system");
    }

    @EachThreadCount
    void cascadesRunDepthFirst(Apps apps) {
        apps.build(b -> b.addObserver(Ping.class, "branch", observing((ping, commands) -> {
                    log.add(ping.number());
                    if (ping.number() < 4) {
                        commands.trigger(new Ping(2 * ping.number()));
                        commands.trigger(new Ping(2 * ping.number() + 1));
                    }
                })))
                .world()
                .trigger(new Ping(1));
        assertThat(log).containsExactly(1, 2, 4, 5, 3, 6, 7);
    }

    @EachThreadCount
    void anEndlessChainOfCommandsFailsWithItsNames(Apps apps) {
        App app = apps.build(b -> b.addObserver(
                        Ping.class, "ping", observing((ping, commands) -> commands.trigger(new Alarm())))
                .addObserver(Alarm.class, "alarm", observing((alarm, commands) -> commands.trigger(new Ping(0))))
                .addSystem(UPDATE, "raise", recording(commands -> commands.trigger(new Alarm()))));
        assertThat(failureOf(app::update))
                .hasMessageContainingAll("cascade limit of 1000", "'ping' -> 'alarm' -> 'ping'", "UPDATE");
    }

    @EachThreadCount
    void anEndlessChainOfDirectTriggersFailsWithoutOverflowingTheStack(Apps apps) {
        App app = apps.build(
                b -> b.cascadeLimit(1_000_000).addObserver(Ping.class, "echo", system -> system.world()::trigger));
        assertThat(failureOf(() -> app.world().trigger(new Ping(0))).getCause())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("cascade limit", "'echo' -> 'echo'");
    }

    @EachThreadCount
    void aChainMayBeExactlyAsDeepAsTheLimit(Apps apps) {
        World world = apps.build(b -> b.cascadeLimit(50_000).addPlugin(countingDown()))
                .world();
        world.trigger(new Ping(50_000));
        assertThat(world.entityCount()).isOne();
        assertThat(failureOf(() -> world.trigger(new Ping(50_001)))).hasMessageContaining("50000");
    }

    @EachThreadCount
    void aBranchingChainEndsAtTheLimitAndTheNextEventWorks(Apps apps) {
        App app = apps.build(b -> b.onFailure(log::add)
                .addPlugin(countingDown())
                .addObserver(Alarm.class, "fork", observing((alarm, commands) -> {
                    commands.trigger(alarm);
                    commands.trigger(alarm);
                }))
                .addSystem(UPDATE, "raise", recording(commands -> {
                    commands.trigger(new Alarm());
                    commands.trigger(new Ping(3));
                })));
        app.update();
        assertThat(log).hasSize(1);
        assertThat(app.world().entityCount()).isOne();
    }

    @EachThreadCount
    void anObserverMayHaveAConditionButNoOrdering(Apps apps) {
        World world = apps.build(b -> b.addObserver(Ping.class, "gated", system -> {
                    system.runIf(condition -> log::isEmpty);
                    return log::add;
                }))
                .world();
        world.trigger(new Ping(1));
        world.trigger(new Ping(2));
        assertThat(log).containsExactly(new Ping(1));
        assertIllegalState(
                () -> apps.build(b -> b.addObserver(Ping.class, "ordered", system -> {
                    system.inSet("set");
                    return log::add;
                })),
                "'ordered'",
                "registration");
    }
}
