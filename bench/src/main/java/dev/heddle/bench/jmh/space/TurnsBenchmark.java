package dev.heddle.bench.jmh.space;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.space.Turns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each of 10,000 agents counts its own turn, in a fresh random order and with direct access. */
@State(Scope.Thread)
@OperationsPerInvocation(TurnsBenchmark.AGENTS)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class TurnsBenchmark extends Defaults {
    static final int AGENTS = 10_000;

    record Age(int turns) {}

    @Param({"turns", "list"})
    public String by;

    private App app;
    private List<Entity> agents;
    private int frames;

    @Setup
    public void setUp() {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(Stage.UPDATE, "age", by.equals("turns") ? TurnsBenchmark::inTurns : TurnsBenchmark::byList)
                .build();
        agents = app.world().spawnBatch(AGENTS, number -> new Age(0));
    }

    private static Runnable inTurns(SystemSetup system) {
        Turns turns = Turns.of(system);
        Query all = system.query();
        Write<Age> age = all.write(Age.class);
        return () -> turns.forEach(all, row -> age.set(row, new Age(age.get(row).turns() + 1)));
    }

    /** What a program would do without {@link Turns}. */
    private static Runnable byList(SystemSetup system) {
        World world = system.world();
        Query all = system.query();
        Random random = new Random(1);
        return () -> {
            List<Entity> order = new ArrayList<>();
            all.forEach(row -> order.add(row.entity()));
            Collections.shuffle(order, random);
            order.forEach(agent -> world.insert(
                    agent, new Age(requireNonNull(world.get(agent, Age.class)).turns() + 1)));
        };
    }

    @Benchmark
    public void frame() {
        frames++;
        app.advance(Duration.ZERO);
    }

    @TearDown
    public void checkAnswer() {
        if (!agents.stream()
                .allMatch(agent -> new Age(frames).equals(app.world().get(agent, Age.class)))) {
            throw new AssertionError("Some agent has not had " + frames + " turns.");
        }
        app.close();
    }
}
