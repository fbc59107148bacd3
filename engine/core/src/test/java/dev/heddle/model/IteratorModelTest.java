package dev.heddle.model;

import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A World query's iterators, many of them open at once, against copies of the matches that are made at their start. */
class IteratorModelTest {
    private record Walk(Iterator<Row> rows, Deque<Entity> expected) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void eachVisitsWhatMatchedAtItsStartAndStillDoesInTheOrderOfThatStart(int seed) {
        Random random = new Random(seed);
        World world = App.builder().threads(1).build().world();
        List<Entity> entities = new ArrayList<>(spawnNumbered(world, 50 * seed));
        Query query = world.query().with(Health.class);
        List<Walk> walks = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            Entity entity = entities.get(entities.size() - 1 - random.nextInt(Math.min(entities.size(), 400)));
            switch (random.nextInt(20)) {
                case 0 -> entities.add(world.spawn(new Health(step)));
                case 1 -> world.despawn(entity);
                case 2 -> world.remove(entity, random.nextBoolean() ? Health.class : Armour.class);
                case 3 -> {
                    if (world.isAlive(entity)) {
                        world.insert(entity, random.nextBoolean() ? new Health(step) : new Armour(step));
                    }
                }
                case 4 -> {
                    if (walks.size() < 5) {
                        walks.add(new Walk(query.iterator(), new ArrayDeque<>(entitiesWith(world, Health.class))));
                    } else if (random.nextInt(100) == 0) {
                        world.trim();
                    }
                }
                default -> {
                    if (!walks.isEmpty()) {
                        // The first is slow, so that much changes behind it.
                        int index = Math.max(random.nextInt(walks.size()), random.nextInt(walks.size()));
                        if (!advance(world, walks.get(index))) {
                            walks.remove(index);
                        }
                    }
                }
            }
        }
    }

    private static boolean advance(World world, Walk walk) {
        Entity expected = walk.expected.poll();
        while (expected != null && !world.has(expected, Health.class)) {
            expected = walk.expected.poll();
        }
        assertThat(walk.rows.hasNext() ? walk.rows.next().entity() : null).isEqualTo(expected);
        return expected != null;
    }
}
