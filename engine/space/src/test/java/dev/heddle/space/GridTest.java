package dev.heddle.space;

import static dev.heddle.space.Fixtures.all;
import static dev.heddle.space.Fixtures.app;
import static dev.heddle.space.Fixtures.grid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.Fixtures.Cell;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
    private static int apart(int one, int other, int size, boolean wraps) {
        return wraps
                ? Math.min(Math.floorMod(one - other, size), Math.floorMod(other - one, size))
                : Math.abs(one - other);
    }

    private static void check(
            Cells<Cell> cells,
            Entity own,
            Map<Entity, Cell> all,
            int width,
            int height,
            boolean wraps,
            RandomGenerator random) {
        int radius = List.of(0, 1, 2, 5, Integer.MAX_VALUE).get(random.nextInt(5));
        Cell point = new Cell(random.nextInt(-3, width + 3), random.nextInt(-3, height + 3));
        for (boolean isSquare : List.of(true, false)) {
            Function<Cell, List<Entity>> near = centre -> all.keySet().stream()
                    .filter(other -> {
                        int x = apart(all.get(other).x(), centre.x(), width, wraps);
                        int y = apart(all.get(other).y(), centre.y(), height, wraps);
                        return (isSquare ? Math.max(x, y) : x + y) <= radius;
                    })
                    .sorted()
                    .toList();
            assertThat((isSquare ? cells.moore(point, radius) : cells.vonNeumann(point, radius))
                            .toList().stream().sorted().toList())
                    .isEqualTo(near.apply(point));
            assertThat((isSquare ? cells.moore(own, radius) : cells.vonNeumann(own, radius))
                            .toList().stream().sorted().toList())
                    .isEqualTo(near.apply(all.get(own)).stream()
                            .filter(other -> !other.equals(own))
                            .toList());
        }
        for (Neighbour other : cells.moore(own, 1)) {
            assertThat(List.of(other.dx(), other.dy())).allMatch(offset -> Math.abs(offset) <= 1);
        }
        Cell empty = cells.randomEmpty(random);
        assertThat(empty == null ? new HashSet<>(all.values()).size() == width * height : !all.containsValue(empty))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, true, 5", "2, 7, true, 40", "9, 4, false, 40", "12, 13, true, 100", "90, 70, false, 5000"})
    void bothWaysOfUpdatingFindWhatBruteForceDoes(int width, int height, boolean wraps, int agents) {
        Grid<Cell> grid = wraps ? grid(width, height).wrapping() : grid(width, height);
        Random random = new Random(1);
        AtomicInteger checked = new AtomicInteger();
        try (App app = app(
                2,
                builder -> builder.addPlugin(grid.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "check", system -> {
                            Turns turns = Turns.of(system);
                            World world = turns.world();
                            Cells<Cell> shared = grid.simultaneous(system);
                            Cells<Cell> live = grid.oneAtATime(turns);
                            Query all = system.query();
                            Write<Cell> cell = all.write(Cell.class);
                            return () -> {
                                Map<Entity, Cell> before = all(world, Cell.class);
                                turns.forEach(all, row -> {
                                    cell.set(row, grid.randomAdjacent(cell.get(row), random));
                                    if (random.nextInt(4) == 0) {
                                        Optional.ofNullable(live.moore(row.entity(), 0)
                                                        .random(random))
                                                .ifPresent(world::despawn);
                                        world.spawn(grid.randomAdjacent(cell.get(row), random));
                                    }
                                    if (random.nextInt(1 + agents / 20) == 0) {
                                        check(shared, row.entity(), before, width, height, wraps, random);
                                        check(live, row.entity(), all(world, Cell.class), width, height, wraps, random);
                                        checked.incrementAndGet();
                                    }
                                });
                            };
                        }))) {
            app.world().spawnBatch(agents, number -> new Cell(random.nextInt(width), random.nextInt(height)));
            IntStream.range(0, 3).forEach(frame -> app.update());
        }
        assertThat(checked).hasValueGreaterThan(5);
    }

    @Test
    void aGridFillsUpToItsLastCellAndThenHasNoEmptyOne() {
        try (App app = app(
                1,
                builder -> builder.addSystem(Stage.STARTUP, "fill", system -> {
                    Turns turns = Turns.of(system);
                    Cells<Cell> cells = grid(7, 5).onePerCell().oneAtATime(turns);
                    RandomGenerator random = system.random();
                    return () -> turns.run(() -> Stream.generate(() -> cells.randomEmpty(random))
                            .takeWhile(Objects::nonNull)
                            .forEach(turns.world()::spawn));
                }))) {
            app.start();
            assertThat(all(app.world(), Cell.class).values()).hasSize(35).doesNotHaveDuplicates();
        }
    }

    @Test
    void eachAdjacentCellIsEquallyLikely() {
        Random random = new Random(1);
        for (Grid<Cell> grid : List.of(grid(5, 5), grid(5, 5).wrapping())) {
            Map<Cell, Long> counts = Stream.generate(() -> grid.randomAdjacent(new Cell(0, 2), random))
                    .limit(40_000)
                    .collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
            assertThat(counts).hasSize(grid.newField().wraps() ? 8 : 5).doesNotContainKey(new Cell(0, 2));
            assertThat(counts.values())
                    .allSatisfy(count -> assertThat(count).isCloseTo(40_000L / counts.size(), within(350L)));
        }
    }

    private static Map<Entity, Cell> afterCompetingMoves(int threads, long seed, int size, int agents, int steps) {
        Grid<Cell> grid = grid(size, size).onePerCell();
        try (App app = app(
                threads,
                builder -> builder.seed(seed)
                        .addPlugin(grid.indexedBefore(Stage.FIXED_UPDATE))
                        .addSystem(Stage.FIXED_UPDATE, "crowd", system -> {
                            Moves<Cell> moves = grid.moves(system);
                            Query all = system.query();
                            Read<Cell> cell = all.read(Cell.class);
                            return () -> moves.forEach(
                                    all,
                                    row -> agents == 2
                                            ? new Cell(1, 1)
                                            : grid.randomAdjacent(cell.get(row), row.random()));
                        }))) {
            app.world().spawnBatch(agents, number -> new Cell(2 * number % size, 2 * number / size));
            app.step(steps);
            return all(app.world(), Cell.class);
        }
    }

    @Test
    void competingMovesShareNoCellAndAgreeAtAnyThreadCount() {
        Map<Entity, Cell> alone = afterCompetingMoves(1, 1, 100, 5_000, 5);
        assertThat(new HashSet<>(alone.values()))
                .hasSize(5_000)
                .isNotEqualTo(
                        new HashSet<>(afterCompetingMoves(1, 1, 100, 5_000, 0).values()));
        assertThat(afterCompetingMoves(4, 1, 100, 5_000, 5)).isEqualTo(alone);
    }

    @Test
    void neitherOfTwoRivalsIsFavoured() {
        assertThat(LongStream.range(0, 200)
                        .filter(seed -> afterCompetingMoves(1, seed, 3, 2, 1)
                                .values()
                                .iterator()
                                .next()
                                .equals(new Cell(1, 1)))
                        .count())
                .isBetween(75L, 125L);
    }

    @Test
    void twoInOneCellAreAnErrorThatNamesBoth() {
        Grid<Cell> grid = grid(4, 4).onePerCell();
        Plugin inTurns = builder -> builder.addSystem(Stage.UPDATE, "look", system -> {
            Turns turns = Turns.of(system);
            Cells<Cell> cells = grid.oneAtATime(turns);
            return () -> turns.run(() -> cells.at(new Cell(0, 0)));
        });
        for (Plugin use : List.of(grid.indexedBefore(Stage.UPDATE), inTurns)) {
            try (App app = app(1, use)) {
                List<Entity> both = app.world().spawnBatch(2, number -> new Cell(2, 3));
                assertThatThrownBy(app::update)
                        .cause()
                        .hasMessageContainingAll(
                                both.get(0).toString(), both.get(1).toString(), "(2, 3)", "'grid'");
            }
        }
    }
}
