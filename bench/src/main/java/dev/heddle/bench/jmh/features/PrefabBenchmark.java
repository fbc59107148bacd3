package dev.heddle.bench.jmh.features;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.prefab.Prefab;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each frame despawns 10,000 monsters and spawns as many by commands, with four fixed components and a position. */
@State(Scope.Thread)
@OperationsPerInvocation(PrefabBenchmark.MONSTERS)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class PrefabBenchmark extends Defaults {
    static final int MONSTERS = 10_000;

    record At(float x, float y) {}

    record Heading(float dx, float dy) {}

    record Health(int points) {}

    record Attack(int damage, float range) {}

    record Hostile() {}

    private static final Prefab GOBLIN =
            Prefab.named("goblin").with(new Heading(0, 1), new Health(10), new Attack(2, 1.5f), new Hostile());

    @Param({"prefab", "list"})
    public String from;

    private App app;

    @Setup
    public void setUp() {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(
                        Stage.UPDATE,
                        "respawn",
                        from.equals("prefab") ? PrefabBenchmark::fromPrefab : PrefabBenchmark::fromList)
                .build();
        IntStream.range(0, MONSTERS).forEach(number -> app.world().spawn(GOBLIN, new At(number, 0)));
    }

    private static Runnable fromPrefab(SystemSetup system) {
        Query monsters = system.query();
        Read<At> at = monsters.read(At.class);
        return () -> monsters.forEach(row -> {
            row.commands().despawn(row.entity());
            row.commands().spawn(GOBLIN, new At(at.get(row).x(), 1));
        });
    }

    private static Runnable fromList(SystemSetup system) {
        Query monsters = system.query();
        Read<At> at = monsters.read(At.class);
        return () -> monsters.forEach(row -> {
            row.commands().despawn(row.entity());
            row.commands()
                    .spawn(
                            new Heading(0, 1),
                            new Health(10),
                            new Attack(2, 1.5f),
                            new Hostile(),
                            new At(at.get(row).x(), 1));
        });
    }

    @Benchmark
    public void frame() {
        app.advance(Duration.ZERO);
    }

    @TearDown
    public void checkAnswer() {
        Query monsters = app.world().query().with(Heading.class, Attack.class, Hostile.class);
        Read<At> at = monsters.read(At.class);
        Read<Health> health = monsters.read(Health.class);
        int total = monsters.parallelCollect(Collectors.summingInt(
                row -> health.get(row).points() * (int) at.get(row).y()));
        if (total != 10 * MONSTERS) {
            throw new AssertionError("The new monsters have " + total + " points.");
        }
        app.close();
    }
}
