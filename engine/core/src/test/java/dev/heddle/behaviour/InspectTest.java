package dev.heddle.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspect.Inspect;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

class InspectTest {
    @EachThreadCount
    void itListsEntitiesTypesTablesAndResources(Apps apps) {
        World world = apps.build(builder -> builder.addSparse(Asleep.class).addResource(new Score(4)))
                .world();
        Entity first = world.spawn(new Position(1, 2), new Asleep());
        Entity off = world.spawn(new Position(3, 4), new Disabled());
        Entity third = world.spawn(new Position(5, 6));

        assertThat(Inspect.entities(world)).containsExactly(first, third, off);
        assertThat(Inspect.componentsOf(world, first)).containsExactly(new Asleep(), new Position(1, 2));
        assertThat(Inspect.componentsOf(world, Entity.fromBits(0))).isEmpty();
        assertThat(Inspect.types(world))
                .containsExactly(
                        new Inspect.TypeInfo(Disabled.class, Map.of(), 1),
                        new Inspect.TypeInfo(Asleep.class, Map.of(), 1),
                        new Inspect.TypeInfo(Position.class, Map.of("x", float.class, "y", float.class), 3));
        assertThat(Inspect.tables(world))
                .containsExactly(
                        new Inspect.TableInfo(List.of(Position.class), 2),
                        new Inspect.TableInfo(List.of(Disabled.class, Position.class), 1));
        assertThat(Inspect.resources(world))
                .containsOnlyKeys(Score.class, Time.class, TimeSettings.class)
                .containsEntry(Score.class, new Score(4));
    }

    private static App counting(Apps apps, Plugin more) {
        return apps.build(builder -> {
            builder.addPlugin(more).addResource(new Score(0));
            Stream.of("one", "off", "two")
                    .forEach(name -> builder.addSystem(Stage.UPDATE, name, system -> {
                        WriteResource<Score> score = system.writeResource(Score.class);
                        Commands commands = system.commands();
                        RandomGenerator random = system.random();
                        return () -> {
                            score.set(new Score(score.get().value() + 1));
                            commands.spawn(new Health(random.nextInt()));
                        };
                    }));
        });
    }

    @EachThreadCount
    void steppingShowsEachSystemsWritesAndChangesNoResult(Apps apps) {
        List<String> seen = new ArrayList<>();
        App stepped = counting(apps, builder -> {});
        App plain = counting(apps, builder -> {});
        Inspect.afterEachSystem(stepped, (system, world) -> {
            world.query().forEach(row -> seen.add("a spawn, before its stage has ended"));
            seen.add(system + " " + world.resource(Score.class).value());
        });
        for (App app : List.of(stepped, plain)) {
            app.world().setEnabled("off", false);
            app.update();
            Inspect.afterEachSystem(app, null);
            app.update();
        }
        assertThat(seen).containsExactly("one 1", "two 2");
        assertThat(Snapshot.take(stepped).stateHash())
                .isEqualTo(Snapshot.take(plain).stateHash());
    }

    @EachThreadCount
    void aListenerMayOnlyRead(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        App app = counting(apps, builder -> builder.onFailure(failures::add));
        Inspect.afterEachSystem(app, (system, world) -> {
            if (system.equals("one")) {
                world.spawn();
            } else {
                world.insertResource(new Name("changed"));
            }
        });
        app.update();
        assertThat(failures)
                .hasSize(3)
                .allSatisfy(
                        failure -> assertThat(failure.getCause()).hasMessageContaining("listener after each system"));
        assertThat(app.world().entityCount()).isEqualTo(3);
    }
}
