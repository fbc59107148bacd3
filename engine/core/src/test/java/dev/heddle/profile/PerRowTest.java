package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.management.ThreadMXBean;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.ChildJvm;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Waits;
import dev.heddle.support.WorkClock;
import dev.heddle.support.Worlds;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The time and the bytes of each row. Times are made up, and bytes come in arrays of a known size. */
class PerRowTest {
    private static final Stage SIDE = Stage.named("side");

    /** An array of 1,000 bytes has a header of at most 24. */
    private static final double LEAST = 1_000;

    private static final double MOST = 1_030;

    @SuppressWarnings("unused") // It keeps the compiler from removing the arrays.
    private static volatile byte @Nullable [] kept;

    private final WorkClock clock = new WorkClock();

    private static void allocate() {
        kept = new byte[1_000];
    }

    /** Leaves out the first frames, in which the engine defines classes and grows its buffers. */
    private static Profile warmProfile(App app) {
        app.profiler().start();
        IntStream.range(0, 30).forEach(frame -> app.update());
        app.profiler().reset();
        return WorkClock.profile(app, 10);
    }

    private static double bytesOf(Figures figures) {
        return figures.bytesPerRow().orElseThrow();
    }

    @Test
    void aRowsTimeIsThatOfAllTheSystemsWorkAndARunStandsInForMissingRows() {
        App app = clock.builder()
                .addSystem(UPDATE, "loop", system -> {
                    Query all = system.query();
                    return () -> {
                        clock.work(100);
                        all.parallelForEach(row -> clock.work(2));
                    };
                })
                .addSystem(UPDATE, "plain", clock.serial(7))
                .build();
        Worlds.spawnNumbered(app.world(), 100);
        Profile profile = WorkClock.profile(app, 3);

        assertThat(profile.system("loop").nanosPerRow()).isEqualTo(3_000);
        assertThat(profile.system("plain").nanosPerRow()).isEqualTo(7_000);
    }

    @Test
    void bytesIncludeWhatAHelperAllocatesForASystemOrAnObserver() {
        CyclicBarrier both = new CyclicBarrier(2);
        Consumer<Query> onTwoThreads = query -> query.parallelForEach(row -> {
            Waits.meet(both);
            IntStream.range(0, 1_000).forEach(array -> allocate());
        });
        App app = App.builder()
                .threads(2)
                .alwaysParallel()
                .addSystem(UPDATE, "system", system -> {
                    Query all = system.query();
                    return () -> onTwoThreads.accept(all);
                })
                .addSystem(Stage.LAST, "pings", recording(commands -> commands.trigger(new Ping(0))))
                .addObserver(Ping.class, "observer", system -> {
                    Query all = system.query();
                    return ping -> onTwoThreads.accept(all);
                })
                .build();
        Worlds.spawnNumbered(app.world(), 2);
        Profile profile = warmProfile(app);

        assertThat(bytesOf(profile.system("system")) / 1_000).isBetween(LEAST, MOST);
        assertThat(bytesOf(profile.observers().get(0)) / 2_000).isBetween(LEAST, MOST);
    }

    @EachThreadCount
    void bytesLeaveOutTheProfilersOwn(Apps apps) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        AtomicLong ofLoops = new AtomicLong();
        App app = apps.build(builder -> builder.addSystem(UPDATE, "loops", system -> {
                    Query all = system.query();
                    Consumer<Row> nothing = row -> {};
                    return () -> {
                        long before = threads.getCurrentThreadAllocatedBytes();
                        all.parallelForEach(nothing);
                        all.parallelForEach(nothing);
                        ofLoops.set(threads.getCurrentThreadAllocatedBytes() - before);
                    };
                })
                .addSystem(UPDATE, "idle", system -> () -> {})
                .addSystem(UPDATE, "pings", recording(commands -> commands.trigger(new Ping(0))))
                .addObserver(Ping.class, "hears", system -> ping -> {}));
        Worlds.spawnNumbered(app.world(), 1);
        IntStream.range(0, 10).forEach(frame -> app.update());
        long unprofiled = ofLoops.get();
        Profile profile = warmProfile(app);

        // A loop allocates its row until it is compiled, so it may allocate less later on.
        assertThat(2 * bytesOf(profile.system("loops"))).isBetween(0.0, (double) unprofiled);
        assertThat(List.of(profile.system("idle"), profile.observers().get(0)))
                .extracting(PerRowTest::bytesOf)
                .containsOnly(0.0);
    }

    @Test
    void whatRunsInsideASystemOrObserverCountsOnlyAsItsOwn() {
        App app = clock.builder()
                .addStageOnDemand(SIDE)
                .addSystem(SIDE, "aside", system -> () -> {
                    clock.work(500);
                    allocate();
                })
                .addSystem(UPDATE, "direct", system -> {
                    World world = system.world();
                    return () -> {
                        clock.work(1);
                        world.trigger(new Ping(2));
                    };
                })
                .addObserver(Ping.class, "recurs", system -> {
                    World world = system.world();
                    return ping -> {
                        clock.work(10);
                        allocate();
                        if (ping.number() > 0) {
                            world.trigger(new Ping(ping.number() - 1));
                        } else {
                            world.runStage(SIDE);
                        }
                    };
                })
                .addObserver(Score.class, "unused", system -> score -> {})
                .build();
        Profile profile = warmProfile(app);

        assertThat(profile.observers())
                .extracting(Figures::name, Figures::runs, Figures::rows, Figures::nanosPerRow)
                .containsExactly(tuple("recurs", 10L, 30L, 10_000.0), tuple("unused", 0L, 0L, 0.0));
        assertThat(profile.system("direct").nanosPerRow()).isEqualTo(1_000);
        assertThat(profile.system("direct").p50()).isEqualTo(Duration.ofNanos(531_000));
        // A direct call allocates a few small objects of its own.
        assertThat(bytesOf(profile.system("direct"))).isLessThan(300);
        assertThat(bytesOf(profile.observers().get(0))).isBetween(LEAST, MOST + 300);
        assertThat(bytesOf(profile.system("aside"))).isBetween(LEAST, MOST);
    }

    @EachThreadCount
    void observersAreMeasuredInDrainsAndFlushesButNotBetweenAHostsCalls(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(
                        UPDATE, "spawns", recording(commands -> commands.spawn(new Health(1))))
                .onAdded(Health.class, "added", system -> added -> {})
                .addObserver(Ping.class, "sent", system -> ping -> {}));
        app.profiler().start();
        app.update();
        app.inbox().send(new Ping(0));
        app.inbox().send(new Ping(1));
        app.beginFrame(Duration.ZERO);
        app.world().trigger(new Ping(2));
        app.endFrame();
        app.world().trigger(new Ping(3));
        app.profiler().stop();
        app.update();

        assertThat(app.profiler().profile().observers())
                .extracting(Figures::name, Figures::rows)
                .containsExactly(tuple("added", 2L), tuple("sent", 2L));
    }

    @EachThreadCount
    void aRowOfAMessageLoopIsOneMessage(Apps apps) {
        App app = apps.build(builder -> builder.addSystem(UPDATE, "writes", system -> {
                    MessageWriter<Ping> pings = system.writeMessages(Ping.class);
                    return () -> IntStream.range(0, 7).forEach(number -> pings.write(new Ping(number)));
                })
                .addSystem(UPDATE, "reads", system -> {
                    MessageReader<Ping> pings = system.readMessages(Ping.class);
                    return () -> pings.forEach(ping -> {});
                }));
        Worlds.spawnNumbered(app.world(), 100);

        assertThat(WorkClock.profile(app, 2).system("reads").rows()).isEqualTo(14);
    }

    /** Prints the profile of a loop that is long enough to need the directive. */
    static final class Program {
        public static void main(String[] args) {
            App app = App.builder()
                    .threads(1)
                    .addSystem(UPDATE, "loop", system -> {
                        Query all = system.query();
                        Write<Health> health = all.write(Health.class);
                        return () -> all.forEach(row -> health.set(row, new Health(1)));
                    })
                    .build();
            IntStream.range(0, 20_000).forEach(number -> app.world().spawn(new Health(number)));
            Worlds.updateUntilTheDirectiveIsDecided(app);
            Profile profile = WorkClock.profile(app, 3);
            System.out.println("counted " + profile.system("loop").bytesPerRow().isPresent() + ", in force "
                    + profile.isDirectiveInForce() + "\n" + profile.toText());
        }
    }

    private static String outputWith(String option) throws Exception {
        try (ChildJvm jvm = new ChildJvm(List.of("-Xmx256m", option), Program.class)) {
            return String.join("\n", jvm.finish());
        }
    }

    @Test
    void itSaysWhatTheJvmLacksAndGoesOn() throws Exception {
        assertThat(outputWith("--limit-modules=java.management,java.logging"))
                .contains("counted false, in force false", "bytes were not counted", "jdk.management.jfr", "60,000")
                .doesNotContain("bytes a row");
    }

    @Test
    void itSaysWhetherTheDirectiveIsInForce() throws Exception {
        assertThat(outputWith("-Ddev.heddle.inlineLoops=true"))
                .contains("counted true, in force true", "The compiler directive is in force.");
        assertThat(outputWith("-Ddev.heddle.inlineLoops=false"))
                .contains("counted true, in force false", "has switched it off");
    }
}
