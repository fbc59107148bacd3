package dev.heddle.internal.replay;

import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.observing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.persist.format.LogReader;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.persist.replay.InputKind;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Waits;
import dev.heddle.support.Worlds;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A log that version 1 recorded, with every kind of input, which every later version must replay. Its types must not
 * change.
 */
class LoggedVersionOneTest {
    record Hit(int damage) {}

    record Wound(float depth, List<String> notes) {}

    record Scar() {}

    record Weather(String sky) {}

    private static final Entity FIRST = Entity.fromBits(1L << 32);

    private static App build() {
        return App.builder()
                .threads(1)
                .fixedStep(Duration.ofMillis(10))
                .snapshotRules(rules -> rules.declare(Wound.class, Scar.class, Weather.class))
                .addObserver(
                        Hit.class,
                        "hurt",
                        observing((hit, commands) ->
                                commands.spawn(new Wound((float) Math.floorDiv(10, hit.damage()), List.of("hit")))))
                .build();
    }

    /** How the file was made. */
    public static void main(String[] file) throws IOException {
        App app = build();
        Recording recording = Recording.start(app, Path.of(file[0]));
        app.start();
        app.setSpeed(2);
        app.inbox().send(new Hit(5));
        app.advance(Duration.ofMillis(15));
        Snapshot good = Snapshot.take(app);
        app.inbox().send(new Hit(0));
        failureOf(() -> app.advance(Duration.ZERO));
        good.restoreInto(app);
        app.inbox().submit(commands -> {
            commands.spawn(new Scar());
            commands.insert(FIRST, new Scar());
            commands.remove(FIRST, Wound.class);
            commands.insertResource(new Weather("rain"));
            commands.removeResource(Scar.class);
            commands.trigger(new Hit(2));
            commands.despawn(Entity.fromBits(1L << 32 | 1));
        });
        app.inbox().submit(commands -> commands.run(world -> {}));
        Future<Integer> count = app.inbox().call(World::entityCount);
        app.beginFrame(Duration.ofMillis(1));
        app.runFixedStep(Duration.ofMillis(3));
        app.setPaused(true);
        app.endFrame();
        assertThat(Waits.resultOf(count)).isEqualTo(2);
        app.inbox().submit(Commands::closeApp);
        app.advance(Duration.ZERO);
        recording.close();
    }

    @Test
    void itReplaysWithEveryChecksumRight(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("version1.log");
        try (InputStream in = LoggedVersionOneTest.class.getResourceAsStream("version1.log.bin")) {
            Files.copy(in, log);
        }
        App app = build();

        try (Replay replay = Replay.open(app, log)) {
            assertThat(failureOf(replay::runToEnd).frame()).isEqualTo(2);
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
            assertThat(replay).asString().startsWith("The replay has reached frame 3, and agreed with 4 checksums");
            assertThat(replay.gaps()).singleElement().asString().contains("the command run is code");
        }

        assertThat(app.isClosed()).isTrue();
        assertThat(app.isPaused()).isTrue();
        assertThat(Worlds.entitiesWith(app.world(), Scar.class)).containsExactly(FIRST);
        assertThat(Worlds.valuesOf(app.world(), Wound.class)).containsExactly(new Wound(5, List.of("hit")));
        assertThat(app.world().resource(Weather.class)).isEqualTo(new Weather("rain"));
        assertThat(app.world().resource(Time.class).fixedElapsed()).isEqualTo(Duration.ofMillis(33));
    }

    @Test
    void itHasEveryKindOfInputOfItsVersion() throws IOException {
        Set<String> kinds = new TreeSet<>();
        try (InputStream in = LoggedVersionOneTest.class.getResourceAsStream("version1.log.bin")) {
            LogReader reader = new LogReader(in);
            for (LogBlock block = reader.next(); block != null; block = reader.next()) {
                if (block instanceof LogBlock.Frame frame) {
                    frame.inputs().forEach(input -> kinds.add(input.kind()));
                }
            }
        }

        assertThat(kinds)
                .containsExactlyInAnyOrderElementsOf(EnumSet.range(InputKind.START, InputKind.CLOSE_APP).stream()
                        .map(InputKind::name)
                        .toList());
    }
}
