package dev.heddle.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.space.Fixtures.At;
import dev.heddle.space.Fixtures.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every search in continuous space gives what comparing all pairs gives. */
class BruteForceTest {
    private static final double SIZE = 64;

    enum Edges {
        UNBOUNDED,
        BOUNDED,
        WRAPPING
    }

    enum Spread {
        EVEN,
        CLUMPS,
        LATTICE,
        ONE_SPOT,
        LINE,
        FAR_APART
    }

    /** One kind of world. Its numbers are multiples of a power of two, so that no rounding can differ. */
    private record Scene(int axes, Edges edges, Spread spread) {
        Space<At> space() {
            Space<At> space = (axes == 2 ? Fixtures.PLANE : Fixtures.VOLUME).carrying(Tag.class);
            double[] size = DoubleStream.of(SIZE, SIZE / 4, SIZE).limit(axes).toArray();
            return edges == Edges.UNBOUNDED
                    ? space
                    : edges == Edges.BOUNDED ? space.bounded(size) : space.wrapping(size);
        }

        At point(RandomGenerator random) {
            double clump = random.nextInt(3) * (SIZE - 1) / 2;
            return new At(
                    along(random, clump, 0), along(random, clump, 1) / 4, axes == 2 ? 0 : along(random, clump, 2));
        }

        private double along(RandomGenerator random, double clump, int axis) {
            double even = random.nextInt(1 << 16) * SIZE / (1 << 16);
            return switch (spread) {
                case EVEN -> even;
                case CLUMPS -> random.nextInt(20) == 0 ? even : clump + even / 256;
                case LATTICE -> 4 * Math.floor(even / 4);
                case ONE_SPOT -> 5;
                case LINE -> axis == 1 ? even : 7;
                case FAR_APART -> even + (edges == Edges.BOUNDED ? 0 : clump * (1L << 25));
            };
        }

        double offset(double from, double to, double size) {
            double direct = to - from;
            return edges == Edges.WRAPPING ? Math.IEEEremainder(direct, size) : direct;
        }

        double squared(At from, At to) {
            double x = offset(from.x(), to.x(), SIZE);
            double y = offset(from.y(), to.y(), SIZE / 4);
            double z = offset(from.z(), to.z(), SIZE);
            return x * x + y * y + z * z;
        }

        boolean isInBox(At corner, double side, At point) {
            return isBetween(corner.x(), side, point.x(), SIZE)
                    && isBetween(corner.y(), side, point.y(), SIZE / 4)
                    && isBetween(corner.z(), side, point.z(), SIZE);
        }

        private boolean isBetween(double from, double side, double value, double size) {
            double ahead = edges == Edges.WRAPPING ? Space.wrap(value - from, size) : value - from;
            return ahead >= 0 && ahead <= side;
        }
    }

    static Stream<Scene> scenes() {
        return Stream.of(2, 3)
                .flatMap(axes -> Stream.of(Edges.values())
                        .flatMap(edges -> Stream.of(Spread.values()).map(spread -> new Scene(axes, edges, spread))));
    }

    /** One system's searches, and the checking of them. */
    private record Checker(Scene scene, Nearby<At> nearby, NeighbourRead<Tag> tag) {
        Checker(Scene scene, Nearby<At> nearby) {
            this(scene, nearby, nearby.read(Tag.class));
        }

        void check(Entity own, Map<Entity, At> all, Map<Entity, Tag> tags, RandomGenerator random) {
            double radius = List.of(0.0, 0.0625, 1.0, 4.0, 4.0, 9.0, 40.0, Double.POSITIVE_INFINITY)
                    .get(random.nextInt(8));
            At centre = all.get(own);
            Map<Entity, Double> found = new HashMap<>();
            for (Neighbour other : nearby.within(own, radius)) {
                assertThat(found.put(other.entity(), other.distanceSquared())).isNull();
                assertThat(tag.get(other)).isEqualTo(tags.get(other.entity()));
                assertThat(scene.squared(
                                new At(centre.x() + other.dx(), centre.y() + other.dy(), centre.z() + other.dz()),
                                all.get(other.entity())))
                        .isZero();
            }
            Map<Entity, Double> expected = new HashMap<>();
            all.forEach((other, at) -> {
                if (!other.equals(own) && scene.squared(centre, at) <= radius * radius) {
                    expected.put(other, scene.squared(centre, at));
                }
            });
            assertThat(found).as("within %s", radius).isEqualTo(expected);

            int most = List.of(0, 1, 3, 70, Integer.MAX_VALUE).get(random.nextInt(5));
            assertThat(distancesOf(nearby.nearest(own, most, radius)))
                    .isEqualTo(expected.values().stream().sorted().limit(most).toList());
            At point =
                    new At(random.nextInt(-80, 160), random.nextInt(-20, 40), scene.axes == 2 ? 0 : random.nextInt(64));
            assertThat(distancesOf(nearby.nearest(point, most, Double.POSITIVE_INFINITY)))
                    .isEqualTo(all.values().stream()
                            .map(at -> scene.squared(point, at))
                            .sorted()
                            .limit(most)
                            .toList());

            double side = Math.min(radius, 100);
            At corner = random.nextBoolean() ? centre : point;
            assertThat(
                            nearby
                                    .inBox(corner, new At(corner.x() + side, corner.y() + side, corner.z() + side))
                                    .toList()
                                    .stream()
                                    .sorted()
                                    .toList())
                    .isEqualTo(all.keySet().stream()
                            .filter(other -> scene.isInBox(corner, side, all.get(other)))
                            .sorted()
                            .toList());
        }

        private static List<Double> distancesOf(Neighbours neighbours) {
            List<Double> distances = new ArrayList<>();
            neighbours.forEach(other -> distances.add(other.distanceSquared()));
            return distances;
        }
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void simultaneousSearches(Scene scene) {
        Map<Entity, At> all = new HashMap<>();
        Map<Entity, Tag> tags = new HashMap<>();
        AtomicInteger checked = new AtomicInteger();
        Space<At> space = scene.space();
        try (App app = Fixtures.app(
                3,
                builder -> builder.addPlugin(space.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "check", system -> {
                            Checker checker = new Checker(scene, space.simultaneous(system));
                            Query members = system.query();
                            return () -> members.parallelForEach(row -> {
                                if (row.entity().slot() % (1 + all.size() / 10) == 0) {
                                    checker.check(row.entity(), all, tags, row.random());
                                    checked.incrementAndGet();
                                }
                            });
                        }))) {
            Random random = new Random(1);
            for (int more : List.of(1, 1, 300, 4_000)) {
                app.world().spawnBatch(more, number -> scene.point(random), Tag::new);
                all.putAll(Fixtures.all(app.world(), At.class));
                tags.putAll(Fixtures.all(app.world(), Tag.class));
                app.update();
            }
        }
        assertThat(checked).hasValueGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void searchesInTurnsAmongMovesBirthsAndDeaths(Scene scene) {
        Random random = new Random(2);
        AtomicInteger checked = new AtomicInteger();
        try (App app = Fixtures.app(
                1,
                builder -> builder.addSystem(Stage.UPDATE, "check", system -> {
                    Turns turns = Turns.of(system);
                    World world = turns.world();
                    Checker checker = new Checker(scene, scene.space().oneAtATime(turns));
                    Query agents = system.query();
                    Write<At> position = agents.write(At.class);
                    return () -> turns.forEach(agents, row -> {
                        At at = position.get(row);
                        Entity other = checker.nearby.within(row.entity(), 4).random(random);
                        switch (random.nextInt(8)) {
                            case 0 -> position.set(row, scene.point(random));
                            case 1 -> world.spawn(at, new Tag(-1));
                            case 2 -> Optional.ofNullable(other).ifPresent(world::despawn);
                            case 3 ->
                                Optional.ofNullable(other)
                                        .ifPresent(moved -> world.insert(moved, scene.point(random), new Tag(-2)));
                            default ->
                                position.set(row, new At(Math.abs(at.x() - 0.75), Math.abs(at.y() - 0.25), at.z()));
                        }
                        if (random.nextInt(25) == 0) {
                            checker.check(
                                    row.entity(),
                                    Fixtures.all(world, At.class),
                                    Fixtures.all(world, Tag.class),
                                    random);
                            checked.incrementAndGet();
                        }
                    });
                }))) {
            app.world().spawnBatch(500, number -> scene.point(random), Tag::new);
            app.update();
            app.update();
        }
        assertThat(checked).hasValueGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void eachClosePairComesOnce(Scene scene) {
        List<Set<Entity>> pairs = new ArrayList<>();
        Space<At> space = scene.space();
        try (App app = Fixtures.app(
                1,
                builder -> builder.addPlugin(space.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "pairs", system -> {
                            Nearby<At> nearby = space.simultaneous(system);
                            return () -> nearby.forEachPair(6, (one, other) -> pairs.add(Set.of(one, other.entity())));
                        }))) {
            Random random = new Random(3);
            app.world().spawnBatch(120, number -> scene.point(random), Tag::new);
            app.update();
            Map<Entity, At> all = Fixtures.all(app.world(), At.class);
            Set<Set<Entity>> expected = new HashSet<>();
            all.forEach((one, at) -> all.forEach((other, there) -> {
                if (!one.equals(other) && scene.squared(at, there) <= 36) {
                    expected.add(Set.of(one, other));
                }
            }));
            assertThat(pairs).isNotEmpty().hasSameSizeAs(expected);
            assertThat(new HashSet<>(pairs)).isEqualTo(expected);
        }
    }
}
