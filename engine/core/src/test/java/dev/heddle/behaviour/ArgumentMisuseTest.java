package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Worlds.entitiesWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.heddle.Added;
import dev.heddle.AppExit;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

class ArgumentMisuseTest {
    interface Shape {}

    abstract static class Body {}

    static class Animal {}

    static final class Dog extends Animal {}

    private static void assertRefusesMistakes(Consumer<Object[]> call) {
        Map<String, Object> mistakes = Map.of(
                "Class",
                Asleep.class,
                "Entity",
                Entity.fromBits(1),
                "int[]",
                new int[1],
                "ArrayList",
                new ArrayList<>(),
                "HashMap",
                new HashMap<>());
        mistakes.forEach((name, mistake) -> assertIllegalArgument(
                () -> call.accept(new Object[] {new Armour(1), mistake}), name, "cannot be a component"));
        assertIllegalArgument(
                () -> call.accept(new Object[] {new Armour(1), new Asleep(), new Armour(2)}), "Armour", "twice");
        assertThatNullPointerException()
                .isThrownBy(() -> call.accept(new Object[] {new Armour(1), null}))
                .withMessageContaining("2 of 2");
    }

    @EachThreadCount
    void theWorldRefusesLikelyMistakesAndChangesNothing(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn();
        assertRefusesMistakes(world::spawn);
        assertRefusesMistakes(components -> world.insert(entity, components));
        assertRefusesMistakes(components -> world.spawnBatch(
                2,
                Stream.of(components)
                        .<IntFunction<?>>map(component -> index -> component)
                        .toArray(IntFunction<?>[]::new)));
        assertThat(entitiesWith(world)).containsExactly(entity);
        assertThat(world.has(entity, Armour.class)).isFalse();
    }

    @EachThreadCount
    void commandsRefuseLikelyMistakesAtTheCallAndRecordNothing(Apps apps) {
        World world = apps.run(system -> {
            Commands commands = system.commands();
            Spawner spawner = system.spawner();
            return () -> {
                Entity entity = spawner.spawn();
                assertRefusesMistakes(commands::spawn);
                assertRefusesMistakes(spawner::spawn);
                assertRefusesMistakes(components -> commands.insert(entity, components));
                assertIllegalArgument(() -> commands.remove(entity, Shape.class), "Shape", "interface");
                assertIllegalArgument(() -> commands.trigger("jump"), "String", "event");
            };
        });
        assertThat(world.entityCount()).isOne();
        assertThat(entitiesWith(world, Armour.class)).isEmpty();
    }

    @EachThreadCount
    void aQueryRefusesTypesThatNoComponentHas(Apps apps) {
        Query query = apps.emptyWorld().query();
        for (Class<?> type : List.of(Shape.class, Body.class, int.class, Entity.class)) {
            for (Consumer<Class<?>> term : List.<Consumer<Class<?>>>of(
                    query::read,
                    query::write,
                    query::readOptional,
                    query::writeOptional,
                    query::with,
                    query::without,
                    query::withAny)) {
                assertIllegalArgument(() -> term.accept(type), type.getSimpleName(), "cannot be a component");
            }
        }
    }

    @EachThreadCount
    void aQueryRefusesToRequireWhatItExcludes(Apps apps) {
        World world = apps.emptyWorld();
        assertIllegalArgument(() -> world.query().with(Health.class).without(Health.class), "Health", "excludes");
        assertIllegalArgument(() -> world.query().without(Health.class).read(Health.class), "Health", "excludes");
        assertIllegalArgument(() -> world.query().withAny(), "withAny");
    }

    @EachThreadCount
    void aQueryRefusesToExcludeAllOfItsAlternatives(Apps apps) {
        World world = apps.emptyWorld();
        assertIllegalArgument(
                () -> world.query().withAny(Health.class, Armour.class).without(Health.class, Armour.class), "Health");
        assertIllegalArgument(() -> world.query().without(Health.class).withAny(Health.class), "Health");
    }

    @EachThreadCount
    void aSubclassIsAnotherComponentType(Apps apps) {
        World world = apps.emptyWorld();
        world.spawn(new Dog());
        world.spawn(new Animal());
        Query query = world.query();
        Write<Animal> animal = query.write(Animal.class);
        Row only = query.single();
        assertIllegalArgument(() -> animal.set(only, new Dog()), "Dog", "Animal");
        assertThatNullPointerException().isThrownBy(() -> animal.set(only, null));
    }

    @EachThreadCount
    void aStringOrAClassIsNoEvent(Apps apps) {
        App app = apps.build(b -> assertIllegalArgument(
                () -> b.addObserver(String.class, "text", system -> text -> {}), "String", "event"));
        assertIllegalArgument(() -> app.inbox().send("jump"), "String", "event");
        assertIllegalArgument(() -> app.world().trigger("jump"), "String", "event");
        assertIllegalArgument(() -> app.world().trigger(Ping.class), "Class", "event");
    }

    @EachThreadCount
    void aBuilderRefusesBadSettingsAndASecondBuild(Apps apps) {
        App.Builder builder = apps.builder();
        assertIllegalArgument(() -> builder.threads(0), "threads", "0");
        assertIllegalArgument(() -> builder.inboxCapacity(-1), "inboxCapacity", "-1");
        assertIllegalArgument(() -> builder.cascadeLimit(0), "cascadeLimit");
        assertIllegalArgument(() -> builder.addSystem(UPDATE, " ", doing(() -> {})), "blank");
        assertIllegalArgument(() -> Stage.named(""), "blank");
        apps.adopt(builder.build());
        assertIllegalState(builder::build, "has been built");
    }

    @EachThreadCount
    void aSetupFunctionMustReturnABody(Apps apps) {
        assertThatNullPointerException()
                .isThrownBy(() -> apps.build(b -> b.addSystem(UPDATE, "empty", system -> null)))
                .withMessageContaining("'empty'");
    }

    @EachThreadCount
    void theTimeCanBeNeitherReplacedNorRemoved(Apps apps) {
        World world = apps.emptyWorld();
        Time time = world.resource(Time.class);

        assertIllegalArgument(() -> world.removeResource(Time.class), "Time", "TimeSettings");
        assertIllegalArgument(() -> world.insertResource(Time.class, time), "Time", "TimeSettings");
        apps.run(Systems.recording(commands -> {
            assertIllegalArgument(() -> commands.removeResource(Time.class), "Time", "TimeSettings");
            assertIllegalArgument(() -> commands.insertResource(Time.class, time), "Time", "TimeSettings");
        }));
    }

    @EachThreadCount
    void whatWouldNeverArriveCannotBeReadOrObserved(Apps apps) {
        for (Class<?> type : List.of(Added.class, Replaced.class, Removed.class)) {
            assertIllegalArgument(
                    () -> apps.build(
                            b -> b.addSystem(Stage.UPDATE, "read", system -> system.readMessages(type)::missed)),
                    "not a message",
                    "on" + type.getSimpleName());
        }
        assertIllegalArgument(
                () -> apps.builder().addObserver(AppExit.class, "exit", system -> exit -> {}),
                "AppExit",
                "readMessages");
    }

    @EachThreadCount
    void aResourceThatNothingCouldAskForIsRefused(Apps apps) {
        assertIllegalArgument(() -> apps.emptyWorld().insertResource(Map.of("a", 1)), "private to the JDK", "record");
    }
}
