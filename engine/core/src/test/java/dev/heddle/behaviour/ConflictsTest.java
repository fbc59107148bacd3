package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Waits.await;
import static dev.heddle.support.Waits.meet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

class ConflictsTest {
    private static void writesHealth(SystemSetup system) {
        system.query().write(Health.class);
    }

    /** Each system waits for the other, which only an overlap lets it do. */
    private static void assertOverlap(Apps apps, Consumer<SystemSetup> first, Consumer<SystemSetup> second) {
        CyclicBarrier both = new CyclicBarrier(Math.min(2, apps.threads()));
        AtomicInteger runs = new AtomicInteger();
        Runnable body = () -> {
            meet(both);
            runs.incrementAndGet();
        };
        apps.build(b -> b.addSystem(UPDATE, "first", declaring(first, body))
                        .addSystem(UPDATE, "second", declaring(second, body)))
                .update();
        assertThat(runs).hasValue(2);
    }

    /** The first system holds on until a third has run, which a free thread would take only after the second. */
    private static void assertApart(Apps apps, Consumer<SystemSetup> first, Consumer<SystemSetup> second) {
        CountDownLatch bystanderRan = new CountDownLatch(apps.threads() > 1 ? 1 : 0);
        List<String> log = new CopyOnWriteArrayList<>();
        apps.build(b -> b.addSystem(UPDATE, "first", declaring(first, () -> {
                            await(bystanderRan);
                            log.add("first");
                        }))
                        .addSystem(UPDATE, "second", declaring(second, () -> log.add("second")))
                        .addSystem(UPDATE, "bystander", doing(bystanderRan::countDown)))
                .update();
        assertThat(log).containsExactly("first", "second");
    }

    private static SystemFactory declaring(Consumer<SystemSetup> access, Runnable body) {
        return system -> {
            access.accept(system);
            return body;
        };
    }

    @EachThreadCount
    void readersAndStrangersOverlap(Apps apps) {
        Consumer<SystemSetup> reads = system -> {
            system.query().read(Health.class);
            system.readResource(Score.class);
            system.commands();
        };
        assertOverlap(apps, reads, reads);
        assertOverlap(
                apps,
                ConflictsTest::writesHealth,
                system -> system.query().with(Health.class).write(Armour.class));
    }

    @EachThreadCount
    void writersWhoseFiltersAreDisjointOverlap(Apps apps) {
        assertOverlap(
                apps,
                system -> system.query().with(Enemy.class).write(Health.class),
                system -> system.query().without(Enemy.class).write(Health.class));
        assertOverlap(
                apps,
                system -> system.query().without(Enemy.class, Asleep.class).write(Health.class),
                system -> system.query().withAny(Enemy.class, Asleep.class).write(Health.class));
    }

    @EachThreadCount
    void aWriterNeverOverlapsAReaderOrAWriter(Apps apps) {
        assertApart(apps, ConflictsTest::writesHealth, system -> system.query().read(Health.class));
        assertApart(apps, system -> system.query().readOptional(Health.class), ConflictsTest::writesHealth);
        assertApart(apps, ConflictsTest::writesHealth, system -> system.query().writeOptional(Health.class));
    }

    @EachThreadCount
    void filtersThatProveNothingDoNotExempt(Apps apps) {
        Consumer<SystemSetup> friends =
                system -> system.query().without(Enemy.class).write(Health.class);
        assertApart(
                apps,
                system -> system.query().with(Enemy.class).write(Health.class),
                system -> system.query().with(Asleep.class).write(Health.class));
        assertApart(
                apps,
                friends,
                system -> system.query().withAny(Enemy.class, Asleep.class).write(Health.class));
        assertApart(apps, friends, system -> {
            Query query = system.query();
            query.readOptional(Enemy.class);
            query.read(Health.class);
        });
        assertApart(apps, friends, system -> {
            system.query().with(Enemy.class).write(Health.class);
            system.query().read(Health.class);
        });
    }

    @EachThreadCount
    void resourcesSpawnersAndConstraintsKeepSystemsApart(Apps apps) {
        assertApart(apps, system -> system.writeResource(Score.class), system -> system.readResource(Score.class));
        assertApart(apps, system -> system.readResource(Score.class), system -> system.writeResource(Score.class));
        assertApart(apps, SystemSetup::spawner, SystemSetup::spawner);
        assertApart(apps, system -> {}, system -> system.after("first"));
    }

    @EachThreadCount
    void changeFiltersCountAsReads(Apps apps) {
        Consumer<SystemSetup> added = system -> system.query().added(Health.class);
        Consumer<SystemSetup> changed = system -> system.query().changed(Armour.class, Health.class);
        assertApart(apps, ConflictsTest::writesHealth, added);
        assertApart(apps, changed, ConflictsTest::writesHealth);
        assertOverlap(apps, added, changed);
    }

    @EachThreadCount
    void aMessageWriterOverlapsNoOtherUserOfItsType(Apps apps) {
        Consumer<SystemSetup> reads = system -> system.readMessages(Score.class);
        Consumer<SystemSetup> writes = system -> system.writeMessages(Score.class);
        assertApart(apps, writes, reads);
        assertApart(apps, writes, writes);
        assertOverlap(apps, reads, reads);
    }

    @EachThreadCount
    void aConditionsAccessIsItsSystems(Apps apps) {
        assertApart(
                apps,
                ConflictsTest::writesHealth,
                system -> system.runIf(condition -> {
                    condition.query().read(Health.class);
                    return () -> true;
                }));
    }

    @EachThreadCount
    void anExclusiveSystemRunsAloneInItsPlace(Apps apps) {
        AtomicInteger finished = new AtomicInteger();
        List<Integer> seen = new ArrayList<>();
        App.Builder builder = apps.builder();
        for (int index = 0; index < 8; index++) {
            if (index == 4) {
                builder.addSystem(
                        UPDATE, "exclusive", declaring(SystemSetup::world, () -> seen.add(finished.get() % 8)));
            }
            builder.addSystem(UPDATE, "other" + index, doing(finished::incrementAndGet));
        }
        App app = apps.adopt(builder.build());
        for (int frame = 0; frame < 300; frame++) {
            app.update();
        }
        assertThat(seen).hasSize(300).containsOnly(4);
    }
}
