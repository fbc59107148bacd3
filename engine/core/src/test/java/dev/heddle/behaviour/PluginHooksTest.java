package dev.heddle.behaviour;

import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Worlds.valuesOf;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Inbox;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SendResult;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.io.TempDir;

class PluginHooksTest {
    private record Counter(String name, List<Object> log) implements Plugin {
        @Override
        public void addTo(App.Builder app) {
            app.addPlugin(this).addSystem(UPDATE, name, system -> {
                system.world();
                return () -> log.add(name);
            });
        }
    }

    private final List<Object> log = new ArrayList<>();

    @EachThreadCount
    void anEqualPluginIsAddedOnce(Apps apps) {
        apps.build(b -> b.addPlugin(new Counter("a", log))
                        .addPlugin(new Counter("a", log))
                        .addPlugin(new Counter("b", log)))
                .update();
        assertThat(log).containsExactly("a", "b");
    }

    @EachThreadCount
    void aForbiddenTypeHasNoWriteHandleButCanBeReadAndInserted(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "subject", system -> {
                    assertIllegalArgument(() -> system.query().write(Health.class), "Health", "cannot be written");
                    assertIllegalArgument(
                            () -> system.query().writeOptional(Health.class), "Health", "cannot be written");
                    assertIllegalArgument(() -> system.writeResource(Score.class), "Score", "cannot be written");
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    return () -> query.forEach(row -> row.commands()
                            .insert(row.entity(), new Health(health.get(row).value() + 1)));
                })
                .forbidWrites(Health.class)
                .forbidWrites(Score.class));
        assertIllegalArgument(() -> app.world().query().write(Health.class), "Health");
        app.world().spawn(new Health(1));
        app.update();
        assertThat(valuesOf(app.world(), Health.class)).containsExactly(new Health(2));
    }

    @EachThreadCount
    void aListenerRunsOnTheDriverAfterEachStagesCommands(Apps apps) {
        Thread driver = Thread.currentThread();
        App app = apps.build(b -> b.fixedStep(ofMillis(10))
                .addSystem(FIXED_UPDATE, "step", recording(Commands::spawn))
                .addSystem(UPDATE, "update", recording(Commands::spawn))
                .afterEachStage((stage, world) -> {
                    assertThat(Thread.currentThread()).isSameAs(driver);
                    if (Set.of(FIRST, FIXED_UPDATE, UPDATE).contains(stage)) {
                        log.add(stage + " " + world.entityCount());
                    }
                }));
        app.advance(ofMillis(20));
        // Closing drives one more stage, so it must happen on this thread too.
        app.close();
        assertThat(log).containsExactly("FIRST 0", "FIXED_UPDATE 1", "FIXED_UPDATE 2", "UPDATE 3");
    }

    @EachThreadCount
    void aListenersChangesAreNewsToTheStageThatJustEnded(Apps apps) {
        App app = apps.build(b -> b.afterEachStage((stage, world) -> {
                    if (stage.equals(UPDATE)) {
                        world.spawn(new Health(1));
                    }
                })
                .addSystem(UPDATE, "count", system -> {
                    Query added = system.query().added(Health.class);
                    return () -> log.add(added.count());
                }));
        app.update();
        app.update();
        app.update();
        assertThat(log).containsExactly(0, 1, 1);
    }

    @EachThreadCount
    void aListenerThatThrowsStopsTheAppAndIsNamed(Apps apps) {
        App app = apps.build(b -> b.afterEachStage((stage, world) -> {
            throw new ArithmeticException();
        }));
        assertThat(failureOf(app::update))
                .hasCauseInstanceOf(ArithmeticException.class)
                .hasMessageContainingAll("afterEachStage", "FIRST");
    }

    @EachThreadCount
    void aSystemCanBeOrderedAgainstADeclaredSetWithOrWithoutMembers(Apps apps) {
        List<String> ran = new ArrayList<>();
        Plugin reader = b -> b.addSet("moves").addSystem(UPDATE, "read", system -> {
            system.after("moves");
            return () -> ran.add("read");
        });
        Plugin mover = b -> b.addSet("moves").addSystem(UPDATE, "move", system -> {
            system.inSet("moves");
            return () -> ran.add("move");
        });

        apps.build(reader).update();
        apps.build(b -> b.addPlugin(reader).addPlugin(mover)).update();

        assertThat(ran).containsExactly("read", "move", "read");
        assertIllegalState(apps.builder().addPlugin(reader).addSet("read")::build, "'read'", "both a system and a set");
    }

    @EachThreadCount
    void aPluginReachesTheInboxFromAThreadOfItsOwn(Apps apps) {
        List<Ping> delivered = new ArrayList<>();
        App app = apps.build(b -> b.addObserver(Ping.class, "receive", system -> delivered::add)
                .addSystem(STARTUP, "listen", system -> {
                    Inbox inbox = system.inbox();
                    return () -> CompletableFuture.runAsync(() -> inbox.send(new Ping(1)))
                            .join();
                }));

        app.update();

        assertThat(delivered).containsExactly(new Ping(1));
    }

    @EachThreadCount
    void aSystemCanTellAReplayFromARecordingAndFromWhatFollowsIt(Apps apps, @TempDir Path folder) throws IOException {
        List<Boolean> answers = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "send", system -> {
            BooleanSupplier replaying = system.replaying();
            return () -> answers.add(replaying.getAsBoolean());
        }));

        try (Recording recording = Recording.start(app, folder.resolve("log"))) {
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }
        try (Replay replay = Replay.open(app, folder.resolve("log"))) {
            assertThat(replay.runToEnd()).isTrue();
        }
        app.update();

        assertThat(answers).containsExactly(false, true, false);
    }

    @EachThreadCount
    void anEmptySetStillOrdersTheSystemsOnItsTwoSides(Apps apps) {
        List<String> ran = new ArrayList<>();

        apps.build(b -> b.addSet("moves")
                        .addSystem(UPDATE, "late", system -> {
                            system.after("moves");
                            return () -> ran.add("late");
                        })
                        .addSystem(UPDATE, "early", system -> {
                            system.before("moves");
                            return () -> ran.add("early");
                        }))
                .update();

        assertThat(ran).containsExactly("early", "late");
    }

    @EachThreadCount
    void theInboxOfAnAppThatCannotBeBuiltIsClosed(Apps apps) {
        List<Inbox> handedOn = new ArrayList<>();

        assertIllegalState(
                apps.builder().addSystem(UPDATE, "listen", system -> {
                    handedOn.add(system.after("nobody").inbox());
                    return () -> {};
                })::build,
                "nobody");

        assertThat(handedOn.get(0).send(new Ping(1))).isEqualTo(SendResult.CLOSED);
    }

    @EachThreadCount
    void aListenerCannotStartAnotherRestoreEvenUnderALoop(Apps apps) {
        AtomicReference<Runnable> restore = new AtomicReference<>();
        App app = apps.build(b -> b.afterRestore(world -> restore.get().run()));
        Snapshot start = Snapshot.take(app);
        restore.set(() -> start.restoreInto(app));

        assertThat(failureOf(ServerLoop.of(app, Duration.ofMillis(1)).afterEachFrame(restore.get())::run))
                .hasMessageContainingAll("afterRestore", "only between frames");
    }

    @EachThreadCount
    void aReplayListsWhatAListenerChangesAsAGap(Apps apps, @TempDir Path folder) throws IOException {
        App app =
                apps.build(b -> b.addResource(new Score(1)).afterRestore(world -> world.insertResource(new Score(1))));
        Recording.start(app, folder.resolve("log")).close();

        try (Replay replay = Replay.open(app, folder.resolve("log"))) {
            assertThat(replay.gaps()).singleElement().asString().contains("afterRestore");
        }
    }
}
