package dev.heddle.behaviour;

import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Waits.await;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Spawner;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Position;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

class CommandsTest {
    private final List<Object> seen = new CopyOnWriteArrayList<>();

    private SystemFactory counting(Class<?>... types) {
        return system -> {
            Query query = system.query().with(types);
            return () -> seen.add(query.count());
        };
    }

    @EachThreadCount
    void structuralChangesWaitForTheEndOfTheStageEvenForOrderedSystems(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "change", system -> {
                    Commands commands = system.commands();
                    Query query = system.query().with(Health.class);
                    return () -> {
                        commands.spawn(new Health(3));
                        query.forEach(row -> {
                            commands.insert(row.entity(), new Asleep());
                            commands.remove(row.entity(), Armour.class);
                        });
                        seen.add(query.count());
                    };
                })
                .addSystem(UPDATE, "early", system -> countAll(system.after("change")))
                .addSystem(POST_UPDATE, "late", this::countAll));
        app.world().spawnBatch(3, Health::new, Armour::new);
        app.update();
        assertThat(seen).containsExactly(3, List.of(3, 0, 3), List.of(4, 3, 0));
    }

    private Runnable countAll(SystemSetup system) {
        List<Query> queries = Stream.of(Health.class, Asleep.class, Armour.class)
                .map(type -> system.query().with(type))
                .toList();
        return () -> seen.add(queries.stream().map(Query::count).toList());
    }

    @EachThreadCount
    void anEntityStaysReadableUntilItsDespawnIsApplied(Apps apps) {
        World world =
                apps.run(w -> w.spawnBatch(3, index -> new Position(3 * (index + 1), 4 * (index + 1))), system -> {
                    Query query = system.query();
                    Read<Position> position = query.read(Position.class);
                    return () -> {
                        query.forEach(row -> {
                            if (Math.hypot(
                                            position.get(row).x(),
                                            position.get(row).y())
                                    > 10) {
                                row.commands().despawn(row.entity());
                            }
                        });
                        query.forEach(row -> seen.add(position.get(row).x()));
                    };
                });
        assertThat(seen).containsExactly(3f, 6f, 9f);
        assertThat(valuesOf(world, Position.class)).containsExactly(new Position(3, 4), new Position(6, 8));
    }

    @EachThreadCount
    void theLastStagesCommandsAreAppliedBeforeTheDrivingCallReturns(Apps apps) {
        App app = apps.build(b -> b.addSystem(LAST, "spawn", recording(Commands::spawn)));
        app.update();
        assertThat(app.world().entityCount()).isOne();
    }

    @EachThreadCount
    void commandsApplyInTheOrderOfRecording(Apps apps) {
        List<Entity> ids = new ArrayList<>();
        World world = apps.run(w -> ids.addAll(spawnNumbered(w, 2)), recording(commands -> {
            commands.remove(ids.get(0), Health.class);
            commands.insert(ids.get(0), new Health(2));
            commands.run(w -> seen.add(w.get(ids.get(1), Health.class)));
            commands.insert(ids.get(1), new Health(2));
            commands.remove(ids.get(1), Health.class);
        }));
        assertThat(world.get(ids.get(0), Health.class)).isEqualTo(new Health(2));
        assertThat(world.has(ids.get(1), Health.class)).isFalse();
        assertThat(seen).containsExactly(new Health(1));
    }

    @EachThreadCount
    void theLaterSystemWinsEvenIfItFinishesFirst(Apps apps) {
        AtomicReference<Entity> target = new AtomicReference<>();
        CountDownLatch secondDone = new CountDownLatch(apps.threads() > 1 ? 1 : 0);
        App app = apps.build(b -> b.addSystem(UPDATE, "first", recording(commands -> {
                    await(secondDone);
                    commands.insert(target.get(), new Health(1));
                }))
                .addSystem(UPDATE, "second", recording(commands -> {
                    commands.insert(target.get(), new Health(2));
                    secondDone.countDown();
                })));
        target.set(app.world().spawn());
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(2));
    }

    @EachThreadCount
    void commandsForADeadEntityAreSkippedAndCounted(Apps apps) {
        AtomicReference<Entity> target = new AtomicReference<>();
        SystemFactory despawn = recording(commands -> commands.despawn(target.get()));
        App app = apps.build(b -> b.addSystem(UPDATE, "first", despawn)
                .addSystem(UPDATE, "second", despawn)
                .addSystem(UPDATE, "third", recording(commands -> {
                    commands.insert(target.get(), new Health(1));
                    commands.spawn(new Health(2));
                })));
        target.set(app.world().spawn());
        app.update();
        assertThat(app.world().isAlive(target.get())).isFalse();
        assertThat(app.world().skippedCommands()).isEqualTo(2);
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(2));
    }

    @EachThreadCount
    void aSpawnerGivesTheRealIdAtOnce(Apps apps) {
        AtomicReference<Entity> id = new AtomicReference<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "spawn", system -> {
                    Spawner spawner = system.spawner();
                    Commands commands = system.commands();
                    Query query = system.query();
                    return () -> {
                        commands.spawn(new Health(0));
                        id.set(spawner.spawn(new Health(1)));
                        commands.insert(id.get(), new Armour(2));
                        assertThat(query.get(id.get())).isNull();
                    };
                })
                .addSystem(POST_UPDATE, "count", counting(Health.class)));
        app.update();
        assertThat(entitiesWith(app.world(), Health.class, Armour.class)).containsExactly(id.get());
        assertThat(seen).containsExactly(2);
    }

    @EachThreadCount
    void aBusyWorldEndsUpTheSameAsOnOneThread(Apps apps) {
        World world = churn(apps, apps.threads());
        World reference = churn(apps, 1);
        assertThat(entitiesWith(world)).hasSizeGreaterThan(100).isEqualTo(entitiesWith(reference));
        assertThat(valuesOf(world, Health.class)).isEqualTo(valuesOf(reference, Health.class));
        assertThat(world.skippedCommands()).isPositive().isEqualTo(reference.skippedCommands());
    }

    private static World churn(Apps apps, int threads) {
        App.Builder builder = apps.builder().threads(threads);
        for (int copy = 0; copy < 4; copy++) {
            builder.addSystem(UPDATE, "churn" + copy, system -> {
                Query query = system.query().with(Health.class);
                return () -> query.parallelForEach(row -> {
                    switch (row.random().nextInt(20)) {
                        case 0 -> row.commands().despawn(row.entity());
                        case 1 -> row.commands().spawn(new Health(row.random().nextInt()));
                        case 2 ->
                            row.commands()
                                    .insert(
                                            row.entity(),
                                            new Asleep(),
                                            new Health(row.random().nextInt()));
                        case 3 -> row.commands().remove(row.entity(), Asleep.class);
                        default -> {}
                    }
                });
            });
            builder.addSystem(UPDATE, "spawn" + copy, system -> {
                Spawner spawner = system.spawner();
                Commands commands = system.commands();
                return () -> commands.insert(spawner.spawn(), new Health(0));
            });
        }
        App app = apps.adopt(builder.build());
        spawnNumbered(app.world(), 1_000);
        for (int frame = 0; frame < 30; frame++) {
            app.update();
        }
        return app.world();
    }
}
