package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Velocity;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

class QueriesTest {
    private static List<Entity> matches(Query query) {
        List<Entity> entities = new ArrayList<>();
        for (Row row : query) {
            entities.add(row.entity());
        }
        return entities;
    }

    @EachThreadCount
    void matchesAreVisitedOnceByTableCreationAndThenRow(Apps apps) {
        List<Entity> expected = new ArrayList<>();
        apps.run(
                world -> {
                    expected.add(world.spawn(new Health(1), new Armour(1)));
                    world.spawn(new Health(2));
                    expected.add(world.spawn(new Health(3), new Armour(3), new Asleep()));
                    expected.add(1, world.spawn(new Armour(4), new Health(4)));
                },
                system -> {
                    Query query = system.query().with(Health.class, Armour.class);
                    return () -> {
                        List<Entity> visited = new ArrayList<>();
                        query.forEach(row -> visited.add(row.entity()));
                        assertThat(visited)
                                .isEqualTo(expected)
                                .isEqualTo(matches(query))
                                .hasSize(query.count());
                    };
                });
    }

    @EachThreadCount
    void noBodyRunsWithoutAMatch(Apps apps) {
        apps.run(
                world -> {
                    world.despawn(world.spawn(new Health(1)));
                    world.spawn(new Armour(1));
                },
                system -> {
                    Query query = system.query().with(Health.class);
                    return () -> {
                        List<Object> visits = new CopyOnWriteArrayList<>();
                        query.forEach(visits::add);
                        query.parallelForEach(visits::add);
                        query.forEachBatch(visits::add);
                        query.parallelForEachBatch(visits::add);
                        assertThat(visits).isEmpty();
                        assertThat(query.parallelCollect(Collectors.counting())).isZero();
                        assertThatThrownBy(() -> query.iterator().next()).isInstanceOf(NoSuchElementException.class);
                    };
                });
    }

    @EachThreadCount
    void oneQueryReadsSomeComponentsAndWritesAnother(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "move", system -> {
            Query query = system.query();
            Read<Name> name = query.read(Name.class);
            Read<Velocity> velocity = query.read(Velocity.class);
            Write<Position> position = query.write(Position.class);
            return () -> query.forEach(row -> {
                assertThat(name.get(row).text()).isEqualTo("scout");
                Position at = position.get(row);
                position.set(
                        row,
                        new Position(
                                at.x() + velocity.get(row).dx(),
                                at.y() + velocity.get(row).dy()));
            });
        }));
        app.world().spawn(new Name("scout"), new Position(0, 0), new Velocity(1, 2));
        app.update();
        app.update();
        app.update();
        assertThat(valuesOf(app.world(), Position.class)).containsExactly(new Position(3, 6));
    }

    @EachThreadCount
    void aLaterSystemReadsWhatAnEarlierOneSet(Apps apps) {
        List<Health> seen = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "hurt", system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    return () -> query.forEach(
                            row -> health.set(row, new Health(health.get(row).value() - 3)));
                })
                .addSystem(UPDATE, "look", system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> query.forEach(row -> seen.add(health.get(row)));
                }));
        app.world().spawnBatch(3, index -> new Health(10));
        app.update();
        assertThat(seen).isEqualTo(Collections.nCopies(3, new Health(7)));
    }

    @EachThreadCount
    void aLookupFindsOnlyALiveMatch(Apps apps) {
        List<Entity> ids = new ArrayList<>();
        apps.run(
                world -> {
                    ids.addAll(world.spawnBatch(2, Health::new, Armour::new));
                    ids.add(world.spawn(new Health(2)));
                    world.despawn(ids.get(0));
                },
                system -> {
                    Query query = system.query().with(Armour.class);
                    Read<Health> health = query.read(Health.class);
                    return () -> {
                        assertThat(query.get(ids.get(0))).isNull();
                        assertThat(health.get(query.get(ids.get(1)))).isEqualTo(new Health(1));
                        assertThat(query.get(ids.get(2))).isNull();
                    };
                });
    }

    @EachThreadCount
    void singleAndFindSingleNeedExactlyOneMatch(Apps apps) {
        World world = apps.emptyWorld();
        Query query = world.query().with(Health.class);
        assertIllegalState(query::single, "none");
        assertThat(query.findSingle()).isEmpty();
        Entity only = world.spawn(new Health(1));
        assertThat(query.single().entity()).isEqualTo(only);
        assertThat(query.findSingle().map(Row::entity)).contains(only);
        Entity second = world.spawn(new Health(2));
        assertIllegalState(query::single, "several");
        assertThat(query.findSingle()).isEmpty();
        world.insert(second, new Asleep());
        assertIllegalState(query::single, "several");
        world.despawn(only);
        assertThat(query.single().entity()).isEqualTo(second);
    }

    @EachThreadCount
    void filtersHoldInLoopsAndLookupsAlike(Apps apps) {
        List<Entity> ids = new ArrayList<>();
        apps.run(
                world -> {
                    ids.add(world.spawn(new Health(1), new Enemy()));
                    ids.add(world.spawn(new Health(2), new Enemy(), new Asleep()));
                    ids.add(world.spawn(new Health(3)));
                },
                system -> {
                    Query query = system.query().with(Health.class, Enemy.class).without(Asleep.class);
                    return () -> {
                        assertThat(matches(query)).containsExactly(ids.get(0));
                        assertThat(query.single().entity()).isEqualTo(ids.get(0));
                        assertThat(ids.stream().filter(id -> query.get(id) != null))
                                .containsExactly(ids.get(0));
                    };
                });
    }

    @EachThreadCount
    void eachWithAnyIsARequirementOfItsOwn(Apps apps) {
        World world = apps.emptyWorld();
        Entity first = world.spawn(new Health(1));
        Entity second = world.spawn(new Armour(1), new Enemy());
        world.spawn(new Asleep());
        Query either = world.query().withAny(Health.class, Armour.class);
        Query both = world.query().withAny(Health.class, Armour.class).withAny(Enemy.class, Asleep.class);
        assertThat(matches(either)).containsExactly(first, second);
        assertThat(matches(both)).containsExactly(second);
    }

    @EachThreadCount
    void optionalTermsMatchEitherWayAndCannotAddAComponent(Apps apps) {
        World world = apps.run(
                w -> {
                    w.spawn(new Health(1), new Armour(5));
                    w.spawn(new Asleep());
                },
                system -> {
                    Query query = system.query();
                    Read<Armour> armour = query.readOptional(Armour.class);
                    Write<Health> health = query.writeOptional(Health.class);
                    return () -> {
                        Iterator<Row> rows = query.iterator();
                        Row full = rows.next();
                        assertThat(armour.has(full) && health.has(full)).isTrue();
                        health.set(full, new Health(armour.get(full).value()));
                        Row bare = rows.next();
                        assertThat(armour.has(bare) || health.has(bare)).isFalse();
                        for (ThrowingCallable use : List.<ThrowingCallable>of(
                                () -> health.get(bare),
                                () -> health.set(bare, new Health(1)),
                                () -> health.markChanged(bare),
                                () -> health.setIfDifferent(bare, new Health(1)))) {
                            assertThatThrownBy(use)
                                    .isInstanceOf(NoSuchElementException.class)
                                    .hasMessageContainingAll(
                                            "Health", bare.entity().toString());
                        }
                    };
                });
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(5));
    }

    @EachThreadCount
    void setIfDifferentSaysWhetherItWrote(Apps apps) {
        World world = apps.run(w -> w.spawn(new Health(5)), system -> {
            Query query = system.query();
            Write<Health> health = query.write(Health.class);
            return () -> {
                assertThat(health.setIfDifferent(query.single(), new Health(5))).isFalse();
                assertThat(health.setIfDifferent(query.single(), new Health(6))).isTrue();
            };
        });
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(6));
    }

    @EachThreadCount
    void loopsAndLookupsOfOneQueryNest(Apps apps) {
        List<Integer> pairs = new ArrayList<>();
        apps.run(world -> spawnNumbered(world, 2), system -> {
            Query query = system.query();
            Read<Health> health = query.read(Health.class);
            return () -> query.forEach(outer -> {
                for (Row inner : query) {
                    Row lookedUp = query.get(inner.entity());
                    pairs.add(10 * health.get(outer).value()
                            + health.get(lookedUp).value());
                }
            });
        });
        assertThat(pairs).containsExactly(0, 1, 10, 11);
    }

    @EachThreadCount
    void anIteratorSkipsEmptyTablesAndHasNextDoesNotMoveItsRow(Apps apps) {
        List<Integer> seen = new ArrayList<>();
        apps.run(
                world -> {
                    world.despawn(world.spawn(new Health(0), new Enemy()));
                    world.spawn(new Health(1));
                    world.despawn(world.spawn(new Health(0), new Asleep()));
                    world.spawn(new Health(2), new Armour(0));
                    world.spawn(new Health(3), new Armour(0));
                    world.despawn(world.spawn(new Health(0), new Name("last")));
                },
                system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> {
                        Iterator<Row> rows = query.iterator();
                        for (int turn = 0; turn < 2; turn++) {
                            Row row = rows.next();
                            assertThat(rows.hasNext()).isTrue();
                            seen.add(health.get(row).value());
                        }
                        seen.add(health.get(rows.next()).value());
                        assertThat(rows.hasNext()).isFalse();
                        assertThatThrownBy(rows::next).isInstanceOf(NoSuchElementException.class);
                    };
                });
        assertThat(seen).containsExactly(1, 2, 3);
    }

    @EachThreadCount
    void aLookupKnowsTablesThatWereMadeOrRenumberedSinceTheLast(Apps apps) {
        World world = apps.emptyWorld();
        Query query = world.query();
        Read<Health> health = query.read(Health.class);
        Entity first = world.spawn(new Health(1));
        assertThat(health.get(query.get(first))).isEqualTo(new Health(1));

        Entity unmatched = world.spawn(new Armour(0));
        assertThat(query.get(unmatched)).isNull();
        Entity later = world.spawn(new Health(2), new Armour(0));
        assertThat(health.get(query.get(later))).isEqualTo(new Health(2));

        world.despawn(first);
        world.trim();
        world.spawn(new Asleep());
        assertThat(query.get(first)).isNull();
        assertThat(query.get(unmatched)).isNull();
        assertThat(health.get(query.get(later))).isEqualTo(new Health(2));
    }
}
