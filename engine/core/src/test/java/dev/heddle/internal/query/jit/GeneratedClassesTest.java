package dev.heddle.internal.query.jit;

import static dev.heddle.Stage.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.world.WorldState;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Without a generated class Heddle gives the same results, only several times slower. So each has a test here that
 * fails if shared code has taken its place.
 */
class GeneratedClassesTest {
    private static final StackWalker STACK = StackWalker.getInstance(
            Set.of(StackWalker.Option.SHOW_HIDDEN_FRAMES, StackWalker.Option.RETAIN_CLASS_REFERENCE));

    private final Apps apps = new Apps(1);
    private final List<Class<?>> seen = new ArrayList<>();

    /** Until loops have run for a while they use shared code, on purpose. */
    @BeforeEach
    void useUpTheDelay() {
        InliningDirective.addWithoutDelay();
    }

    @AfterEach
    void closeApps() {
        apps.close();
    }

    private void noteCaller(String template) {
        seen.add(STACK.walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .filter(type -> type.getName().contains(template))
                .findFirst()
                .orElseThrow()));
    }

    private void assertEachHasAGeneratedClassOfItsOwn(int count) {
        assertThat(seen).hasSize(count).doesNotHaveDuplicates().allMatch(Class::isHidden);
    }

    @Test
    void eachRecordTypeHasItsOwnStore() {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Position(0, 0), new Velocity(0, 0));

        WorldState.inspect(
                world,
                storage -> Stream.of(Position.class, Velocity.class)
                        .forEach(type -> seen.add(storage.tableOf(entity.bits())
                                .store(storage.types.find(type).id)
                                .getClass())));

        assertEachHasAGeneratedClassOfItsOwn(2);
    }

    @Test
    void eachRecordTypeHasItsOwnHandleAndAnotherForDirectAccess() {
        World world = apps.run(system -> {
            seen.add(system.query().read(Position.class).getClass());
            seen.add(system.query().write(Velocity.class).getClass());
            return () -> {};
        });
        seen.add(world.query().read(Position.class).getClass());

        assertEachHasAGeneratedClassOfItsOwn(3);
    }

    @Test
    void eachSetupFunctionHasItsOwnQuery() {
        apps.build(b -> b.addSystem(UPDATE, "one", system -> {
                    seen.add(system.query().getClass());
                    return () -> {};
                })
                .addObserver(Ping.class, "other", system -> {
                    seen.add(system.query().getClass());
                    return ping -> {};
                }));

        assertEachHasAGeneratedClassOfItsOwn(2);
    }

    @Test
    void eachBodyHasItsOwnLoop() {
        apps.run(world -> world.spawn(new Position(0, 0)), system -> {
            Query query = system.query();
            return () -> {
                query.forEach(row -> noteCaller("RowLoopTemplate"));
                query.forEach(row -> noteCaller("RowLoopTemplate"));
                query.parallelForEach(row -> noteCaller("RowLoopTemplate"));
                query.parallelCollect(
                        Collector.of(Object::new, (part, row) -> noteCaller("RowLoopTemplate"), (left, right) -> left));
            };
        });

        assertEachHasAGeneratedClassOfItsOwn(4);
    }

    @Test
    void aLoopsRowHoldsTheArraysOfTheTypesThatItsHandlesNeed() {
        apps.run(world -> world.spawn(new Position(1, 2), new Velocity(3, 4)), system -> {
            Query query = system.query();
            query.write(Position.class);
            query.read(Velocity.class);
            return () -> query.forEach(row -> {
                seen.add(row.getClass());
                assertThat(Stream.of(Position.class, Velocity.class)
                                .map(type ->
                                        ((BoundRow) row).read(0, Layout.of(type).storeClass())))
                        .containsExactly(new Position(1, 2), new Velocity(3, 4));
            });
        });

        assertEachHasAGeneratedClassOfItsOwn(1);
    }

    @Test
    void aForLoopsRowIsItsIteratorAndHoldsTheArraysOfEachTableInTurn() {
        List<Object> held = new ArrayList<>();
        apps.run(
                world -> {
                    world.spawn(new Position(1, 2));
                    world.spawn(new Position(3, 4), new Velocity(0, 0));
                },
                system -> {
                    Query query = system.query();
                    query.read(Position.class);
                    return () -> {
                        for (Row row : query) {
                            held.add(((BoundIterator) row)
                                    .read(0, Layout.of(Position.class).storeClass()));
                        }
                        seen.add(query.iterator().getClass());
                    };
                });
        assertThat(held).containsExactly(new Position(1, 2), new Position(3, 4));
        assertEachHasAGeneratedClassOfItsOwn(1);
    }

    @Test
    void eachTypeOfMessageHasItsOwnWriterAndEachBodyItsOwnLoop() {
        apps.run(system -> {
            MessageWriter<Ping> pings = system.writeMessages(Ping.class);
            seen.add(pings.getClass());
            seen.add(system.writeMessages(Health.class).getClass());
            MessageReader<Ping> one = system.readMessages(Ping.class);
            MessageReader<Ping> other = system.readMessages(Ping.class);
            return () -> {
                pings.write(new Ping(1));
                one.forEach(ping -> noteCaller("MessageLoopTemplate"));
                other.forEach(ping -> noteCaller("MessageLoopTemplate"));
            };
        });
        assertEachHasAGeneratedClassOfItsOwn(4);
    }

    @Test
    void eachFunctionOfABatchSpawnHasItsOwnFiller() {
        // The first entity is made by shared code, to learn the types.
        apps.emptyWorld()
                .spawnBatch(
                        2,
                        index -> {
                            if (index == 1) {
                                noteCaller("ColumnFillerTemplate");
                            }
                            return new Health(index);
                        },
                        index -> {
                            if (index == 1) {
                                noteCaller("ColumnFillerTemplate");
                            }
                            return new Armour(index);
                        });

        assertEachHasAGeneratedClassOfItsOwn(2);
    }
}
