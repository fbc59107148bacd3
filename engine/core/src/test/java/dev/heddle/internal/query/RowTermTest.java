package dev.heddle.internal.query;

import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A new row-level term is written once, and every way of visiting a query's rows then honours it. */
class RowTermTest {
    private static final int ROWS = 1_000;

    private record EveryNthRow(int nth) implements RowTerm {
        @Override
        public List<ComponentType> reads() {
            return List.of();
        }

        @Override
        public boolean passes(Table table, int row) {
            return row % nth == 0;
        }
    }

    private static List<Entity> entitiesOf(Batch batch) {
        return IntStream.range(batch.start(), batch.end())
                .mapToObj(batch::entity)
                .toList();
    }

    @EachThreadCount
    void everyLoopLookupAndCountAppliesAllTerms(Apps apps) {
        for (boolean isExclusive : List.of(false, true)) {
            List<Entity> all = new ArrayList<>();
            apps.run(world -> all.addAll(spawnNumbered(world, ROWS)), system -> {
                if (isExclusive) {
                    system.world();
                }
                Query query = system.query().added(Health.class);
                ((TableQuery) query).filter.add(new EveryNthRow(2));
                ((TableQuery) query).filter.add(new EveryNthRow(3));
                return () -> {
                    List<Entity> expected = IntStream.range(0, ROWS)
                            .filter(row -> row % 6 == 0)
                            .mapToObj(all::get)
                            .toList();
                    for (Consumer<Consumer<Entity>> loop : List.<Consumer<Consumer<Entity>>>of(
                            seen -> query.forEach(row -> seen.accept(row.entity())),
                            seen -> query.iterator().forEachRemaining(row -> seen.accept(row.entity())),
                            seen -> query.parallelForEach(row -> seen.accept(row.entity())),
                            seen -> query.forEachBatch(
                                    batch -> entitiesOf(batch).forEach(seen)),
                            seen -> query.parallelForEachBatch(
                                    batch -> entitiesOf(batch).forEach(seen)),
                            seen -> query.parallelCollect(Collectors.mapping(Row::entity, Collectors.toList()))
                                    .forEach(seen),
                            seen -> all.stream()
                                    .filter(entity -> query.get(entity) != null)
                                    .forEach(seen))) {
                        List<Entity> seen = new CopyOnWriteArrayList<>();
                        loop.accept(seen::add);
                        assertThat(seen.stream().sorted().toList()).isEqualTo(expected);
                    }
                    assertThat(query.count()).isEqualTo(expected.size());
                };
            });
        }
    }
}
