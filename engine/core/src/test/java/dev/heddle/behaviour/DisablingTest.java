package dev.heddle.behaviour;

import static dev.heddle.support.SnapshotBytes.throughBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.snapshot.DamagedFileException;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.state.States;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

class DisablingTest {
    enum Phase {
        ONE,
        TWO
    }

    private final List<String> ran = Collections.synchronizedList(new ArrayList<>());
    private final Plugin systems = builder -> Stream.of("chase", "flee")
            .forEach(name -> builder.addSystem(Stage.UPDATE, name, system -> {
                system.inSet("ai");
                Local<Score> runs = system.local("runs", Score.class, () -> new Score(0));
                return () -> {
                    ran.add(name);
                    runs.set(new Score(runs.get().value() + 1));
                };
            }));

    private List<String> frameOf(App app) {
        ran.clear();
        app.update();
        return ran;
    }

    @EachThreadCount
    void queriesSkipADisabledEntityUnlessTheyAskForIt(Apps apps) {
        World world = apps.emptyWorld();
        world.spawn(new Health(1));
        Entity off = world.spawn(new Health(2), new Disabled());
        assertThat(world.query().count()).isOne();
        assertThat(world.query().get(off)).isNull();
        assertThat(world.query().with(Disabled.class).single().entity()).isEqualTo(off);
        assertThat(world.query().includeDisabled().count()).isEqualTo(2);
        assertThat(world.get(off, Health.class)).isEqualTo(new Health(2));
        world.remove(off, Disabled.class);
        assertThat(world.query().with(Health.class).count()).isEqualTo(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> App.builder().addSparse(Disabled.class))
                .withMessageContaining("cannot be sparse");
    }

    @EachThreadCount
    void statesAndTheHierarchyStillReachIt(Apps apps) throws IOException {
        Plugin plugins = builder -> builder.addPlugin(Hierarchy.plugin()).addPlugin(States.startingIn(Phase.ONE));
        App saved = apps.build(plugins);
        Entity parent = saved.world().spawn(new Disabled(), new DespawnOnExit(Phase.ONE));
        saved.world().spawn(new Parent(parent));
        App app = apps.build(plugins);
        throughBytes(saved).restoreInto(app);
        States.request(app.world(), Phase.TWO);
        app.update();
        assertThat(app.world().entityCount()).isZero();
        assertThat(apps.warnings()).isEmpty();
    }

    @EachThreadCount
    void aSystemRunsOnlyWhileItAndItsSetsAreOn(Apps apps) throws IOException {
        App app = apps.build(systems);
        app.world().setEnabled("chase", false);
        assertThat(frameOf(app)).containsExactly("flee");
        app.inbox().submit(commands -> commands.setEnabled("ai", false));
        assertThat(frameOf(app)).isEmpty();

        App restored = apps.build(systems);
        throughBytes(app).restoreInto(restored);
        restored.world().setEnabled("chase", true);
        assertThat(frameOf(restored)).isEmpty();
        restored.world().setEnabled("ai", true);
        assertThat(frameOf(restored)).containsExactlyInAnyOrder("chase", "flee");
        assertThat(app.world().isEnabled("chase")).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> app.world().setEnabled("chose", false))
                .withMessageContaining("Did you mean 'chase'?");
    }

    @EachThreadCount
    void aLogOnAStreamHoldsTheSwitches(Apps apps) throws IOException {
        App app = apps.build(systems);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Snapshot later;
        try (Recording recording = Recording.start(app, new GZIPOutputStream(log), 1)) {
            app.update();
            app.world().setEnabled("chase", false);
            app.update();
            later = Snapshot.take(app);
            app.inbox().submit(commands -> commands.setEnabled("flee", false));
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }
        try (Replay whole = Replay.open(apps.build(systems), unzipped(log));
                Replay end = Replay.open(apps.build(systems), unzipped(log), later)) {
            assertThat(List.of(whole.runToEnd(), end.runToEnd())).containsOnly(true);
            assertThat(List.of(whole.lastAgreedFrame(), end.lastAgreedFrame())).containsOnly(3L);
        }
        assertThatThrownBy(() -> Replay.open(apps.build(systems), new ByteArrayInputStream(log.toByteArray())))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageStartingWith("The stream is not an input log");
    }

    private static InputStream unzipped(ByteArrayOutputStream log) throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(log.toByteArray()));
    }
}
