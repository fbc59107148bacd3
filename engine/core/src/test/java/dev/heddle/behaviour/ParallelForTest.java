package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.ParallelFor;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Waits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

class ParallelForTest {
    @EachThreadCount
    void eachIndexRunsOnceWhateverTheCount(Apps apps) {
        apps.run(system -> {
            ParallelFor parallel = system.parallelFor();
            return () -> IntStream.of(0, 1, 2, 63, 64, 129, 100_003).forEach(count -> {
                int[] runs = new int[count];
                parallel.run(count, index -> runs[index]++);
                assertThat(Arrays.stream(runs).filter(times -> times == 1).count())
                        .isEqualTo(count);
            });
        });
    }

    @EachThreadCount
    void itUsesAllTheAppsThreads(Apps apps) {
        CountDownLatch together = new CountDownLatch(apps.threads());
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        apps.run(system -> {
            ParallelFor parallel = system.parallelFor();
            return () -> parallel.run(apps.threads(), index -> {
                threads.add(Thread.currentThread());
                Waits.meet(together);
            });
        });
        assertThat(threads).hasSize(apps.threads());
    }

    @EachThreadCount
    void commandsComeInTheOrderOfTheIndexesAndBetweenTheSystemsOwn(Apps apps) {
        World world = apps.run(system -> {
            ParallelFor parallel = system.parallelFor();
            Commands commands = system.commands();
            return () -> {
                commands.spawn(new Health(-1));
                parallel.run(5_000, index -> parallel.commands().spawn(new Health(index)));
                commands.spawn(new Health(5_000));
            };
        });
        assertThat(valuesOf(world, Health.class))
                .isEqualTo(
                        IntStream.rangeClosed(-1, 5_000).mapToObj(Health::new).toList());
    }

    @EachThreadCount
    void theBodyReadsAnyRowAndWritesNone(Apps apps) {
        List<Entity> entities = new ArrayList<>();
        apps.run(world -> entities.addAll(spawnNumbered(world, 500)), system -> {
            ParallelFor parallel = system.parallelFor();
            Query all = system.query();
            Write<Health> health = all.write(Health.class);
            Commands commands = system.commands();
            int[] read = new int[500];
            return () -> {
                parallel.run(read.length, index -> {
                    Row row = all.get(entities.get(index));
                    read[index] = health.get(row).value();
                    assertIllegalState(() -> health.set(row, new Health(0)), "write Health", "ParallelFor");
                    assertIllegalState(() -> commands.despawn(row.entity()), "ParallelFor's commands()");
                    assertIllegalState(() -> parallel.run(1, inner -> {}), "inside another");
                    assertIllegalState(() -> all.parallelForEach(inner -> {}), "inside another");
                });
                assertThat(read).isEqualTo(IntStream.range(0, 500).toArray());
            };
        });
    }

    @EachThreadCount
    void anExclusiveSystemCannotChangeTheWorldInsideIt(Apps apps) {
        World world = apps.run(system -> {
            ParallelFor parallel = system.parallelFor();
            World direct = system.world();
            return () -> {
                parallel.run(100, index -> assertIllegalState(() -> direct.spawn(new Health(index)), "parallel loop"));
                direct.spawn(new Health(7));
            };
        });
        assertThat(valuesOf(world, Health.class)).containsExactly(new Health(7));
    }

    @EachThreadCount
    void theLowestIndexThatThrowsIsReportedAndAnAppThatGoesOnRunsAllTheOthers(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        int[] runs = new int[5_000];
        App app = apps.build(builder -> builder.onFailure(failures::add).addSystem(UPDATE, "loop", system -> {
            ParallelFor parallel = system.parallelFor();
            return () -> parallel.run(runs.length, index -> {
                runs[index]++;
                parallel.commands().spawn(new Health(index));
                if (index % 1_000 == 700) {
                    throw new IllegalStateException("index " + index);
                }
            });
        }));
        app.update();
        assertThat(runs).containsOnly(1);
        assertThat(failures)
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasRootCauseMessage("index 700"));
        assertThat(app.world().entityCount()).isZero();
    }

    @EachThreadCount
    void misuseIsNamed(Apps apps) {
        AtomicReference<ParallelFor> kept = new AtomicReference<>();
        apps.run(system -> {
            kept.set(system.parallelFor());
            return () -> {
                assertIllegalArgument(() -> kept.get().run(-1, index -> {}), "subject", "-1");
                assertIllegalState(system::parallelFor, "setup function");
            };
        });
        assertIllegalState(() -> kept.get().run(1, index -> {}), "not running", "parallelFor");
        assertIllegalState(kept.get()::commands, "not running");
    }
}
