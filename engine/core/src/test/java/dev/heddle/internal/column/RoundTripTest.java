package dev.heddle.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.internal.types.Keys;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.EachThreadCount;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is read equals what was written, however the type is stored. */
class RoundTripTest {
    record Primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d) {}

    record Point(float x, float y) {}

    record Marker() {}

    record Line(Point from, Point to, Marker marker) {}

    record Drawing(String title, Line line) {}

    record Target(Entity entity) {}

    record Aim(Target target) {}

    record Box<T>(T content) {}

    record Chain(int value, Chain next) {}

    record Hen(Egg egg) {}

    record Egg(Hen hen) {}

    @SuppressWarnings("ArrayRecordComponent") // The same array must come back.
    record Samples(int... values) {}

    record Positive(int value) {
        Positive {
            if (value <= 0) {
                throw new IllegalArgumentException("Not positive: " + value);
            }
        }
    }

    record Stock(Positive count) {}

    record Halved(int value) {
        Halved {
            value /= 2;
        }
    }

    record Holder(Halved halved) {}

    record Unit(int scale) {
        static final Unit METRE = new Unit(1);
    }

    record Length(Unit unit) {
        @SuppressWarnings("ReferenceEquality") // A check that a rebuilt Unit would not pass.
        Length {
            if (unit != Unit.METRE) {
                throw new IllegalArgumentException("Not the shared unit");
            }
        }
    }

    enum Mood {
        CALM,
        ANGRY {
            @Override
            public String toString() {
                return "angry";
            }
        }
    }

    record Temper(Mood mood) {}

    static Stream<List<Object>> values() {
        Point point = new Point(1, 2);
        Entity zero = Entity.fromBits(0);
        return Stream.of(
                List.of(
                        new Primitives(
                                true,
                                Byte.MIN_VALUE,
                                Character.MAX_VALUE,
                                Short.MIN_VALUE,
                                Integer.MIN_VALUE,
                                Long.MIN_VALUE,
                                Float.NaN,
                                -0.0),
                        new Primitives(false, (byte) 1, 'c', (short) 2, 3, Long.MAX_VALUE, -0f, Double.NaN)),
                List.of(
                        new Drawing("a", new Line(point, null, new Marker())),
                        new Drawing(null, null),
                        new Drawing("", new Line(null, point, null))),
                List.of(new Target(null), new Target(zero), new Target(Entity.fromBits(-1))),
                List.of(new Aim(null), new Aim(new Target(null)), new Aim(new Target(zero))),
                List.of(new Box<>("text"), new Box<>(null), new Box<>(point), new Box<>(zero)),
                List.of(new Chain(1, new Chain(2, new Chain(3, null))), new Chain(4, null)),
                List.of(new Hen(new Egg(new Hen(null))), new Hen(new Egg(null)), new Hen(null)),
                List.of(new Samples(1, 2), new Samples((int[]) null)),
                List.of(new Stock(new Positive(1)), new Stock(null)),
                List.of(new Halved(8), new Halved(100)),
                List.of(new Holder(new Halved(8)), new Holder(null)),
                List.of(Mood.ANGRY, Mood.CALM),
                List.of(new Temper(Mood.ANGRY), new Temper(null)),
                List.of(new Marker()),
                List.of("text", ""));
    }

    @ParameterizedTest
    @MethodSource("values")
    void valuesSurviveGrowthOverwritingAndMoves(List<Object> values) {
        try (Apps apps = new Apps(1)) {
            World world = apps.emptyWorld();
            Class<?> type = Keys.of(values.get(0));
            Map<Entity, Object> expected = new LinkedHashMap<>();
            for (int index = 0; index < 5_000; index++) {
                Object value = values.get(index % values.size());
                expected.put(world.spawn(value), value);
            }
            assertHolds(world, type, expected);
            Random random = new Random(1);
            for (Entity entity : List.copyOf(expected.keySet())) {
                switch (random.nextInt(3)) {
                    case 0 -> world.insert(entity, new Asleep());
                    case 1 -> {
                        expected.put(entity, values.get(random.nextInt(values.size())));
                        world.insert(entity, expected.get(entity));
                    }
                    default -> {
                        world.despawn(entity);
                        expected.remove(entity);
                    }
                }
            }
            assertHolds(world, type, expected);
        }
    }

    private static void assertHolds(World world, Class<?> type, Map<Entity, Object> expected) {
        Query query = world.query();
        Read<?> component = query.read(type);
        Map<Entity, Object> actual = new HashMap<>();
        query.forEach(row -> actual.put(row.entity(), component.get(row)));
        assertThat(actual).isEqualTo(expected);
    }

    @EachThreadCount
    void columnsReachNestedFieldsAndTheBitsOfEntities(Apps apps) {
        World world = apps.emptyWorld();
        Entity entity = world.spawn(new Drawing("a", new Line(new Point(1, 2), null, null)), new Target(null));
        Query query = world.query();
        Column<float[]> ys = query.write(Drawing.class).writableColumn("line.from.y", float[].class);
        Column<String[]> titles = query.write(Drawing.class).writableColumn("title", String[].class);
        Column<long[]> targets = query.write(Target.class).writableColumn("entity", long[].class);
        query.forEachBatch(batch -> {
            ys.array(batch)[batch.start()] += 5;
            titles.array(batch)[batch.start()] += "b";
            targets.array(batch)[batch.start()] = entity.bits();
        });
        assertThat(world.get(entity, Drawing.class))
                .isEqualTo(new Drawing("ab", new Line(new Point(1, 7), null, null)));
        assertThat(world.get(entity, Target.class)).isEqualTo(new Target(entity));
    }

    @EachThreadCount
    void aRecordThatChecksANestedRecordsIdentityCanBeRead(Apps apps) {
        World world = apps.emptyWorld();
        assertThat(world.get(world.spawn(new Length(Unit.METRE)), Length.class)).isEqualTo(new Length(Unit.METRE));
    }
}
