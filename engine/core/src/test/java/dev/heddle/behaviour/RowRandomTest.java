package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

class RowRandomTest {
    /** One number for each entity in each of two frames. */
    private static List<Long> draws(Apps apps, int threads, long seed, String name) {
        List<Long> draws = new ArrayList<>();
        App app = apps.build(b -> b.threads(threads).seed(seed).addSystem(UPDATE, name, system -> {
            Query query = system.query();
            return () -> draws.addAll(
                    query.parallelCollect(Collectors.mapping(row -> row.random().nextLong(), Collectors.toList())));
        }));
        spawnNumbered(app.world(), 200);
        app.update();
        app.update();
        return draws;
    }

    @EachThreadCount
    void numbersDependOnTheSeedSystemRunAndEntityButNotOnThreads(Apps apps) {
        assertThat(draws(apps, apps.threads(), 1, "roll"))
                .hasSize(400)
                .doesNotHaveDuplicates()
                .isEqualTo(draws(apps, 1, 1, "roll"))
                .doesNotContainAnyElementsOf(draws(apps, 1, 2, "roll"))
                .doesNotContainAnyElementsOf(draws(apps, 1, 1, "other"));
    }

    @EachThreadCount
    void aVisitContinuesTheSequenceAndALookupStartsItAgain(Apps apps) {
        apps.run(world -> spawnNumbered(world, 3), system -> {
            Query query = system.query();
            return () -> query.forEach(row -> {
                long first = row.random().nextLong();
                assertThat(row.random().nextLong()).isNotEqualTo(first);
                assertThat(query.get(row.entity()).random().nextLong()).isEqualTo(first);
            });
        });
    }

    @EachThreadCount
    void boundedNumbersCoverTheirRangeAndStayInIt(Apps apps) {
        apps.run(World::spawn, system -> {
            Query query = system.query();
            return () -> {
                RandomGenerator random = query.single().random();
                Set<Integer> faces = new HashSet<>();
                for (int draw = 0; draw < 500; draw++) {
                    faces.add(random.nextInt(-2, 3));
                    assertThat(random.nextDouble(2, 3))
                            .isGreaterThanOrEqualTo(2)
                            .isLessThan(3);
                }
                assertThat(faces).containsExactlyInAnyOrder(-2, -1, 0, 1, 2);
                assertIllegalArgument(() -> random.nextInt(0), "bound");
            };
        });
    }
}
