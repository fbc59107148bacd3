package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

class SystemRandomTest {
    private static List<Long> draws(Apps apps, long seed, String name) {
        List<Long> draws = new ArrayList<>();
        App app = apps.adopt(apps.builder()
                .seed(seed)
                .addSystem(UPDATE, name, system -> {
                    RandomGenerator random = system.random();
                    return () -> {
                        draws.add(random.nextLong());
                        draws.add(random.nextLong());
                    };
                })
                .build());
        app.update();
        app.update();
        return draws;
    }

    @EachThreadCount
    void numbersDependOnTheSeedNameAndRunButNotOnThreads(Apps apps) {
        List<Long> draws = draws(apps, 1, "roll");
        assertThat(draws)
                .hasSize(4)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(draws(apps, 2, "roll"))
                .doesNotContainAnyElementsOf(draws(apps, 1, "other"));
        try (Apps alone = new Apps(1)) {
            assertThat(draws(alone, 1, "roll")).isEqualTo(draws);
        }
    }

    @EachThreadCount
    void theGeneratorIsRefusedOutsideItsRunAndInParallelLoops(Apps apps) {
        apps.run(world -> spawnNumbered(world, 3), system -> {
            RandomGenerator random = system.random();
            Query query = system.query();
            assertIllegalState(random::nextLong, "subject", "not running");
            return () -> query.parallelForEach(row -> assertIllegalState(random::nextLong, "subject", "parallel loop"));
        });
    }
}
