package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.SystemFactory;
import dev.heddle.SystemFailure;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class AddressedMessagesTest {
    record Hit(Entity target, int damage) {}

    private final List<Hit> toSend = new ArrayList<>();

    private App.Builder sending(Apps apps) {
        return apps.builder().addSystem(UPDATE, "send", system -> {
            MessageWriter<Hit> hits = system.writeMessages(Hit.class);
            return () -> {
                toSend.forEach(hits::write);
                toSend.clear();
            };
        });
    }

    /** Folds each hit into its target's health in a way that shows their order. */
    private static int folded(int health, Hit hit) {
        return 31 * health + hit.damage();
    }

    private static SystemFactory hurting(Consumer<Query> terms, BiConsumer<Row, Hit> alsoDo) {
        return system -> {
            Query victims = system.query();
            terms.accept(victims);
            Write<Health> health = victims.write(Health.class);
            MessageReader<Hit> hits = system.readMessages(Hit.class);
            return () -> hits.parallelForEach(victims, Hit::target, (row, hit) -> {
                alsoDo.accept(row, hit);
                health.set(row, new Health(folded(health.get(row).value(), hit)));
            });
        };
    }

    @EachThreadCount
    void rowsGetTheirMessagesInRowOrderAndThenInTheOrderOfWriting(Apps apps) {
        List<Integer> triggered = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .addSystem(
                        UPDATE,
                        "hurt",
                        hurting(
                                query -> query.without(Asleep.class),
                                (row, hit) -> row.commands().trigger(new Ping(hit.damage()))))
                .addObserver(Ping.class, "note", system -> ping -> triggered.add(ping.number()))
                .build());
        World world = app.world();
        Random random = new Random(1);
        List<Entity> entities = new ArrayList<>();
        // Few and many rows, with few and many messages, so that both sorts and several blocks are met.
        for (int[] size : new int[][] {{1, 3}, {50, 1}, {0, 9_000}, {20_000, 40}, {0, 30_000}, {0, 4_096}}) {
            for (int count = 0; count < size[0]; count++) {
                Object tag = List.of(new Enemy(), new Asleep(), new Ping(0)).get(entities.size() % 3);
                entities.add(world.spawn(new Health(count), tag));
            }
            for (int damage = 0; damage < size[1]; damage++) {
                int among = random.nextBoolean() ? entities.size() : Math.min(entities.size(), 7);
                toSend.add(new Hit(entities.get(random.nextInt(among)), damage));
            }
            Map<Entity, List<Hit>> byTarget = toSend.stream().collect(Collectors.groupingBy(Hit::target));
            Map<Entity, Integer> expected = new HashMap<>();
            entities.forEach(entity ->
                    expected.put(entity, world.get(entity, Health.class).value()));
            List<Integer> order = new ArrayList<>();
            for (Row row : world.query().with(Health.class).without(Asleep.class)) {
                for (Hit hit : byTarget.getOrDefault(row.entity(), List.of())) {
                    expected.put(row.entity(), folded(expected.get(row.entity()), hit));
                    order.add(hit.damage());
                }
            }
            triggered.clear();
            app.update();
            assertThat(triggered).isEqualTo(order);
            assertThat(entities)
                    .allMatch(entity -> world.get(entity, Health.class).value() == expected.get(entity));
        }
    }

    @EachThreadCount
    void aMessageForNobodyIsPassedOverAndNoneComesTwice(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", hurting(query -> {}, (row, hit) -> {}))
                .build());
        Entity dead = app.world().spawn(new Health(0));
        app.world().despawn(dead);
        Entity inItsSlot = app.world().spawn(new Health(0));
        Entity other = app.world().spawn(new Enemy());
        Stream.of(dead, null, other, Entity.fromBits(-1), inItsSlot).forEach(target -> toSend.add(new Hit(target, 1)));
        app.update();
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(1));
    }

    @EachThreadCount
    void messagesAreConsumedWhenNothingMatches(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", hurting(query -> {}, (row, hit) -> {}))
                .build());
        Entity late = app.world().spawn(new Enemy());
        toSend.add(new Hit(late, 1));
        app.update();
        app.world().insert(late, new Health(0));
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(0));
    }

    @EachThreadCount
    void aChangeFilterChoosesTheRowsAndTheWritesAreChanges(Apps apps) {
        List<Integer> changed = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", hurting(query -> query.added(Enemy.class), (row, hit) -> {}))
                .addSystem(UPDATE, "watch", system -> {
                    Query query = system.query().changed(Health.class);
                    return () -> changed.add(query.count());
                })
                .build());
        List<Entity> entities = spawnNumbered(app.world(), 1_000);
        entities.subList(0, 500).forEach(entity -> app.world().insert(entity, new Enemy()));
        app.update();
        entities.subList(500, 510).forEach(entity -> app.world().insert(entity, new Enemy()));
        entities.forEach(entity -> toSend.add(new Hit(entity, 1)));
        app.update();
        assertThat(changed).containsExactly(1_000, 10);
    }

    @EachThreadCount
    void oneRowsMessagesDrawOnFromItsRandomNumbers(Apps apps) {
        Set<Long> drawn = ConcurrentHashMap.newKeySet();
        App app = apps.adopt(sending(apps)
                .addSystem(
                        UPDATE,
                        "hurt",
                        hurting(
                                query -> {},
                                (row, hit) -> drawn.add(row.random().nextLong())))
                .build());
        List<Entity> entities = spawnNumbered(app.world(), 3);
        IntStream.range(0, 9_000).forEach(number -> toSend.add(new Hit(entities.get(number % 3), number)));
        app.update();
        assertThat(drawn).hasSize(9_000);
    }

    @EachThreadCount
    void theBodyCanWriteMoreOfTheSameMessagesForTheNextCall(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "pass on", system -> {
                    MessageWriter<Hit> more = system.writeMessages(Hit.class);
                    return hurting(query -> {}, (row, hit) -> more.write(row, new Hit(hit.target(), hit.damage() + 1)))
                            .setUp(system);
                })
                .build());
        toSend.add(new Hit(app.world().spawn(new Health(0)), 1));
        app.update();
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(31 + 2));
    }

    @EachThreadCount
    void eachMessageThatThrowsIsSkippedAloneWithItsCommands(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .onFailure(failures::add)
                .isolateFailures()
                .addSystem(UPDATE, "hurt", hurting(query -> {}, (row, hit) -> {
                    row.commands().spawn(new Ping(hit.damage()));
                    if (hit.damage() < 0) {
                        throw new IllegalArgumentException("negative");
                    }
                }))
                .build());
        Entity victim = app.world().spawn(new Health(0));
        IntStream.of(1, -1, -2, 2).forEach(damage -> toSend.add(new Hit(victim, damage)));
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(31 + 2));
        assertThat(valuesOf(app.world(), Ping.class)).containsExactly(new Ping(1), new Ping(2));
        assertThat(failures)
                .extracting(SystemFailure::entity, SystemFailure::input)
                .containsExactly(tuple(victim, new Hit(victim, -1)), tuple(victim, new Hit(victim, -2)));
    }

    @EachThreadCount
    void aRowsRandomNumbersGoOnAfterAMessageThatThrows(Apps apps) {
        assertThat(rollsWith(apps, 1, -1, 1, 1))
                .doesNotHaveDuplicates()
                .isEqualTo(rollsWith(apps, 1, 1, 1, 1))
                .hasSize(4);
    }

    private List<Long> rollsWith(Apps apps, int... damages) {
        List<Long> rolls = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .onFailure(failure -> {})
                .isolateFailures()
                .addSystem(UPDATE, "hurt", hurting(query -> {}, (row, hit) -> {
                    rolls.add(row.random().nextLong());
                    if (hit.damage() < 0) {
                        throw new IllegalArgumentException("negative");
                    }
                }))
                .build());
        Entity victim = app.world().spawn(new Health(0));
        IntStream.of(damages).forEach(damage -> toSend.add(new Hit(victim, damage)));
        app.update();
        return rolls;
    }

    private static Runnable countingHitsThatAreNotNegative(SystemSetup system) {
        Query victims = system.query();
        Write<Health> health = victims.write(Health.class);
        MessageReader<Hit> hits = system.readMessages(Hit.class);
        return () -> hits.parallelForEach(
                victims,
                hit -> {
                    if (hit.damage() < 0) {
                        throw new IllegalArgumentException("hit " + hit.damage());
                    }
                    return hit.target();
                },
                (row, hit) -> health.set(row, new Health(health.get(row).value() + 1)));
    }

    @EachThreadCount
    void aMessageWhoseAddresseeThrowsIsSkippedAlone(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .onFailure(failures::add)
                .isolateFailures()
                .addSystem(UPDATE, "hurt", AddressedMessagesTest::countingHitsThatAreNotNegative)
                .build());
        Entity victim = app.world().spawn(new Health(0));
        IntStream.rangeClosed(1, 10_000).forEach(n -> toSend.add(new Hit(victim, n % 5_000 == 0 ? -n : n)));
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(9_998));
        assertThat(failures)
                .extracting(SystemFailure::input)
                .containsExactly(new Hit(victim, -5_000), new Hit(victim, -10_000));
    }

    @EachThreadCount
    void otherwiseTheFailureNamesTheFirstSuchMessage(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", AddressedMessagesTest::countingHitsThatAreNotNegative)
                .build());
        Entity victim = app.world().spawn(new Health(0));
        IntStream.rangeClosed(1, 10_000).forEach(n -> toSend.add(new Hit(victim, n % 3_000 == 0 ? -n : n)));
        assertThat(failureOf(app::update).input()).isEqualTo(new Hit(victim, -3_000));
    }

    @EachThreadCount
    void theFirstFailureInRowOrderIsTheOneThatIsThrown(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", hurting(query -> {}, (row, hit) -> {
                    throw new IllegalArgumentException("hit " + hit.damage());
                }))
                .build());
        List<Entity> entities = spawnNumbered(app.world(), 500);
        IntStream.range(0, 1_000).forEach(number -> toSend.add(new Hit(entities.get(499 - number % 500), number)));
        assertThat(failureOf(app::update)).hasRootCauseMessage("hit 499");
    }

    @EachThreadCount
    void theBodyMayNotReadWhatTheLoopWritesOnAnotherRow(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", system -> {
                    Query victims = system.query();
                    Write<Health> health = victims.write(Health.class);
                    MessageReader<Hit> hits = system.readMessages(Hit.class);
                    return () -> hits.parallelForEach(
                            victims, Hit::target, (row, hit) -> health.get(victims.get(hit.target())));
                })
                .build());
        toSend.add(new Hit(app.world().spawn(new Health(0)), 1));
        assertThat(failureOf(app::update)).rootCause().hasMessageContainingAll("'hurt'", "Health", "would race");
    }

    @EachThreadCount
    void anExclusiveSystemDeliversToAQueryOfTheWorld(Apps apps) {
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "hurt", system -> {
                    Query victims = system.world().query();
                    Write<Health> health = victims.write(Health.class);
                    MessageReader<Hit> hits = system.readMessages(Hit.class);
                    return () -> hits.parallelForEach(
                            victims, Hit::target, (row, hit) -> health.set(row, new Health(hit.damage())));
                })
                .build());
        toSend.add(new Hit(app.world().spawn(new Health(0)), 7));
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(7));
    }

    @EachThreadCount
    void anotherSystemsQueryAndANestedLoopAreRefusedAndLoseNothing(Apps apps) {
        List<Query> others = new ArrayList<>();
        List<Hit> read = new ArrayList<>();
        App app = apps.adopt(sending(apps)
                .addSystem(UPDATE, "other", system -> {
                    others.add(system.query());
                    return () -> {};
                })
                .addSystem(UPDATE, "hurt", system -> {
                    Query own = system.query();
                    MessageReader<Hit> hits = system.readMessages(Hit.class);
                    return () -> {
                        assertIllegalArgument(
                                () -> hits.parallelForEach(others.get(0), Hit::target, (row, hit) -> {}),
                                "'hurt'",
                                "Hit",
                                "not its own");
                        own.parallelForEach(outer -> assertIllegalState(
                                () -> hits.parallelForEach(own, Hit::target, (row, hit) -> {}),
                                "'hurt'",
                                "parallel loop"));
                        hits.forEach(read::add);
                    };
                })
                .build());
        Hit hit = new Hit(app.world().spawn(new Health(0)), 1);
        toSend.add(hit);
        app.update();
        assertThat(read).containsExactly(hit);
    }
}
