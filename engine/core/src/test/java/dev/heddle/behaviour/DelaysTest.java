package dev.heddle.behaviour;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static dev.heddle.support.Systems.observing;
import static dev.heddle.support.Systems.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.inspect.Inspect;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;

class DelaysTest {
    private static final Duration TICK = Duration.ofMillis(10);

    private final List<Integer> heard = new ArrayList<>();
    private final Plugin listening = builder ->
            builder.fixedStep(TICK).addObserver(Ping.class, "hear", system -> ping -> heard.add(ping.number()));

    private static Consumer<Commands> ping(int number) {
        return commands -> commands.trigger(new Ping(number));
    }

    private static Duration ticks(int count) {
        return TICK.multipliedBy(count);
    }

    @EachThreadCount
    void theyEndInTheOrderOfTheirTimesAndThenOfTheirSetting(Apps apps) {
        App app = apps.build(listening);
        app.world().apply(commands -> {
            commands.after(ticks(3), ping(3));
            commands.after(ticks(2), ping(1));
            commands.after(ticks(2), ping(2));
            commands.after(Duration.ofDays(200_000), ping(4));
        });
        app.advance(ticks(2).minusNanos(1));
        assertThat(heard).isEmpty();
        app.advance(ticks(5));
        assertThat(heard).containsExactly(1, 2, 3);
    }

    @EachThreadCount
    void aPauseStopsThem(Apps apps) {
        App app = apps.build(listening);
        app.world().apply(commands -> commands.after(TICK, null, "round", ping(1)));
        app.setPaused(true);
        app.advance(ticks(5));
        assertThat(app.world().timeLeft(null, "round")).contains(TICK);
    }

    @EachThreadCount
    void oneThatIsSetInAFixedStageEndsAtTheSameStepAtAnyFrameRate(Apps apps) {
        for (int stepsPerFrame : List.of(1, 2, 20)) {
            List<Long> steps = new ArrayList<>();
            App app = apps.build(builder -> builder.fixedStep(TICK)
                    .addOnce(Stage.FIXED_UPDATE, "set", system -> {
                        Commands commands = system.commands();
                        return () -> {
                            commands.after(ticks(4), ping(0));
                            return true;
                        };
                    })
                    .addObserver(Ping.class, "hear", system -> {
                        ReadResource<Time> time = system.readResource(Time.class);
                        return ping -> steps.add(time.get().steps());
                    }));
            IntStream.range(0, 6).forEach(frame -> app.advance(ticks(stepsPerFrame)));
            assertThat(steps).containsExactly(5L);
        }
    }

    @EachThreadCount
    void aNameReplacesOrCancelsAndDeathCancels(Apps apps) {
        App app = apps.build(listening);
        World world = app.world();
        List<Entity> owners = world.spawnBatch(4, Health::new);
        world.apply(commands -> {
            IntStream.range(0, 4).forEach(index -> commands.after(TICK, owners.get(index), "buff", ping(index)));
            commands.after(TICK, owners.get(2), "other", ping(20));
            commands.after(ticks(2), owners.get(0), "buff", ping(10));
            commands.cancelDelay(owners.get(1), "buff");
            commands.despawn(owners.get(2));
            commands.after(TICK, owners.get(2), "late", ping(21));
        });
        app.advance(ticks(3));
        assertThat(heard).containsExactly(3, 10);
        assertThat(world.skippedCommands()).isOne();
        assertThat(world.timeLeft(owners.get(0), "buff")).isEmpty();
    }

    @EachThreadCount
    void oneThatSetsItselfAgainAtOnceRunsOnceAFrame(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(listening)
                .addObserver(
                        Ping.class,
                        "again",
                        observing((ping, commands) -> commands.after(Duration.ZERO, ping(ping.number() + 1)))));
        app.world().trigger(new Ping(0));
        app.update();
        app.update();
        assertThat(heard).containsExactly(0, 1, 2);
    }

    @EachThreadCount
    void aParallelLoopSetsThemInRowOrder(Apps apps) {
        App app = apps.build(builder -> builder.addPlugin(listening).addSystem(Stage.STARTUP, "set", system -> {
            Query query = system.query();
            Read<Health> health = query.read(Health.class);
            return () -> query.parallelForEach(
                    row -> row.commands().after(TICK, ping(health.get(row).value())));
        }));
        app.world().spawnBatch(5_000, Health::new);
        app.advance(TICK);
        assertThat(heard).isEqualTo(IntStream.range(0, 5_000).boxed().toList());
    }

    @EachThreadCount
    void aSnapshotHoldsEveryKindOfCommandAndFollowsRenamesAndSplits(Apps apps) throws IOException {
        App old = apps.build(builder -> builder.addPlugin(listening).addResource(new Name("old")));
        Entity entity = old.world().spawn(new Asleep());
        Entity doomed = old.world().spawn();
        old.world()
                .apply(commands -> commands.after(ticks(3), later -> {
                    later.remove(entity, Asleep.class);
                    later.insert(entity, new Armour(4));
                    later.despawn(doomed);
                    later.spawn(new Health(1));
                    later.insertResource(new Score(2));
                    later.removeResource(Name.class);
                    later.after(TICK, ping(7));
                }));
        old.advance(TICK);
        App app = apps.build(builder -> builder.addPlugin(listening)
                .snapshotRules(rules -> rules.declare(Health.class, Score.class, Name.class)
                        .addFormerName(Enemy.class, Asleep.class.getName())
                        .addSplit(
                                Armour.class.getName(),
                                fields -> List.of(new Health(fields.get("value", int.class))))));
        assertThat(throughBytes(old).restoreInto(app)).isEmpty();
        World world = app.world();

        app.advance(TICK);
        assertThat(Inspect.componentsOf(world, entity)).containsExactly(new Enemy());
        app.advance(TICK);
        app.advance(TICK);

        assertThat(Inspect.componentsOf(world, entity)).containsExactly(new Health(4));
        assertThat(world.isAlive(doomed)).isFalse();
        assertThat(world.query().with(Health.class).count()).isEqualTo(2);
        assertThat(Inspect.resources(world))
                .containsEntry(Score.class, new Score(2))
                .doesNotContainKey(Name.class);
        assertThat(heard).containsExactly(7);
    }

    @EachThreadCount
    void aRecordingHoldsThoseThatAreSubmitted(Apps apps) throws IOException {
        App app = apps.build(listening);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Recording recording = Recording.start(app, log, 1)) {
            app.inbox().submit(commands -> commands.after(ticks(2), null, "round", ping(1)));
            IntStream.range(0, 4).forEach(frame -> app.advance(TICK));
            assertThat(recording.gaps()).isEmpty();
        }
        try (Replay replay = Replay.open(apps.build(listening), new ByteArrayInputStream(log.toByteArray()))) {
            assertThat(replay.runToEnd()).isTrue();
        }
        assertThat(heard).containsExactly(1, 1);
    }

    @EachThreadCount
    void aCommandThatFailsCostsOnlyTheRestOfItsDelay(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        App app = apps.build(builder -> builder.addPlugin(listening).onFailure(failures::add));
        app.world().apply(commands -> {
            commands.after(
                    TICK,
                    ping(1).andThen(later -> later.setEnabled("nobody", false)).andThen(ping(2)));
            commands.after(TICK, ping(3));
        });
        app.advance(TICK);
        assertThat(heard).containsExactly(1, 3);
        assertThat(failures).extracting(SystemFailure::system).containsExactly("delay");
    }

    @EachThreadCount
    void misuseThrowsAtTheCall(Apps apps) {
        AtomicReference<Commands> kept = new AtomicReference<>();
        apps.run(recording(commands -> {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> commands.after(ticks(-1), ping(0)))
                    .withMessageContaining("0 or more");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> commands.after(TICK, later -> later.run(World::trim)))
                    .withMessageContainingAll("lambda", "event");
            commands.after(TICK, kept::set);
            assertThatIllegalStateException()
                    .isThrownBy(() -> kept.get().closeApp())
                    .withMessageContaining("only inside its function");
        }));
    }

    @EachThreadCount
    void isolationCostsOnlyTheCommandAndNamesTheDelay(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        App app = apps.build(
                builder -> builder.addPlugin(listening).onFailure(failures::add).isolateFailures());
        app.world()
                .apply(commands -> commands.after(TICK, null, "round", later -> {
                    later.setEnabled("nobody", false);
                    later.trigger(new Ping(2));
                }));
        app.advance(TICK);
        assertThat(heard).containsExactly(2);
        assertThat(failures).extracting(SystemFailure::system).containsExactly("delay round");
    }
}
