package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Waits.onAnotherThread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

class HandleMisuseTest {
    private final List<ThrowingCallable> later = new ArrayList<>();

    @EachThreadCount
    void handlesWorkNeitherDuringSetupNorAfterTheRunNorOnAnotherThread(Apps apps) {
        apps.run(world -> world.spawn(new Health(1)), system -> {
            Query query = system.query();
            Commands commands = system.commands();
            Spawner spawner = system.spawner();
            WriteResource<Score> score = system.writeResource(Score.class);
            later.addAll(List.of(
                    query::count,
                    query::single,
                    query::iterator,
                    () -> query.get(Entity.fromBits(1)),
                    () -> query.forEach(row -> {}),
                    () -> query.parallelForEach(row -> {}),
                    () -> query.forEachBatch(batch -> {}),
                    commands::spawn,
                    spawner::spawn,
                    score::find,
                    () -> score.set(new Score(1))));
            assertAllRefused("not running");
            return () -> onAnotherThread(() -> assertAllRefused("not running"));
        });
        assertAllRefused("not running");
    }

    private void assertAllRefused(String reason) {
        assertThat(later).isNotEmpty().allSatisfy(use -> assertIllegalState(use, "'subject'", reason));
    }

    private void keep(Row row, Write<Health> health) {
        later.addAll(List.of(
                row::entity,
                row::commands,
                row::random,
                row.random()::nextLong,
                () -> health.get(row),
                () -> health.has(row),
                () -> health.set(row, new Health(2)),
                () -> health.markChanged(row)));
    }

    @EachThreadCount
    void aLoopsRowEndsWithItsLoop(Apps apps) {
        apps.run(world -> world.spawn(new Health(1)), system -> {
            Query query = system.query();
            Write<Health> health = query.write(Health.class);
            return () -> {
                query.forEach(row -> keep(row, health));
                query.parallelForEach(row -> keep(row, health));
                for (Row row : query) {
                    keep(row, health);
                }
                query.parallelCollect(Collectors.summingInt(row -> {
                    keep(row, health);
                    return 1;
                }));
                assertThatThrownBy(() -> query.forEach(row -> {
                            keep(row, health);
                            throw new ArithmeticException();
                        }))
                        .isInstanceOf(ArithmeticException.class);
                assertAllRefused("loop that has ended");
            };
        });
    }

    @EachThreadCount
    void aLookedUpRowEndsWithItsRun(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "subject", system -> {
            Query query = system.query();
            Write<Health> health = query.write(Health.class);
            return () -> {
                if (later.isEmpty()) {
                    keep(query.single(), health);
                } else {
                    assertAllRefused("run that has ended");
                }
            };
        }));
        app.world().spawn(new Health(1));
        app.update();
        assertAllRefused("run that has ended");
        app.update();
    }

    @EachThreadCount
    void aHandleRefusesAnotherQuerysRow(Apps apps) {
        apps.run(world -> world.spawn(new Health(1)), system -> {
            Query query = system.query().with(Health.class);
            Write<Health> foreign = system.query().write(Health.class);
            return () -> query.forEach(row -> {
                assertIllegalState(() -> foreign.get(row), "Health", "another query");
                assertIllegalState(() -> foreign.set(row, new Health(2)), "Health", "another query");
            });
        });
    }

    @EachThreadCount
    void aSystemCannotUseAnothersHandles(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "subject", system -> {
                    later.add(system.query()::count);
                    later.add(system.commands()::spawn);
                    return () -> {};
                })
                .addSystem(UPDATE, "thief", doing(() -> assertAllRefused("not running"))));
        app.update();
    }

    @EachThreadCount
    void aReadHandleCannotBeCastIntoWriting(Apps apps) {
        apps.run(world -> world.spawn(new Health(1)), system -> {
            Query query = system.query();
            Write<Health> health = (Write<Health>) query.read(Health.class);
            WriteResource<Score> score = (WriteResource<Score>) system.readResource(Score.class);
            assertIllegalState(() -> health.writableColumn("value", int[].class), "Health", "write");
            return () -> {
                assertIllegalState(() -> health.set(query.single(), new Health(2)), "Health", "write");
                assertIllegalState(() -> score.set(new Score(1)), "Score", "writeResource");
            };
        });
    }

    @EachThreadCount
    void nothingCanBeDeclaredOnceSetupHasReturned(Apps apps) {
        apps.run(system -> {
            Query query = system.query();
            Read<Health> health = query.read(Health.class);
            later.addAll(List.of(
                    system::query,
                    system::commands,
                    system::spawner,
                    system::world,
                    system::onDriverThread,
                    () -> system.after("a"),
                    () -> system.inSet("a"),
                    () -> system.runIf(condition -> () -> true),
                    () -> system.readResource(Score.class),
                    () -> query.write(Armour.class),
                    () -> query.without(Armour.class),
                    () -> health.column("value", int[].class)));
            return () -> assertAllRefused("setup function has returned");
        });
    }

    @EachThreadCount
    void aWorldQueryIsFixedByItsFirstUse(Apps apps) {
        Query query = apps.emptyWorld().query();
        assertThat(query.count()).isZero();
        assertIllegalState(() -> query.read(Health.class), "already been used");
    }
}
