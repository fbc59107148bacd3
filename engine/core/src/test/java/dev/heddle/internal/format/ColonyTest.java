package dev.heddle.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.internal.format.ColonyTypes.Attic;
import dev.heddle.internal.format.ColonyTypes.Badge;
import dev.heddle.internal.format.ColonyTypes.Radio;
import dev.heddle.internal.format.ColonyTypes.Store;
import dev.heddle.snapshot.Checksums;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The first release wrote these snapshots and logs, and the text files that say what it made of them. If a test here
 * fails, users' files have stopped working too. Mend the engine, and never the files or the {@link Colony}.
 */
@ParameterizedClass(name = "{0} threads")
@ValueSource(ints = {1, 4})
class ColonyTest {
    private final App app;
    private final World world;

    ColonyTest(int threads) {
        app = Colony.build(threads);
        world = app.world();
    }

    @AfterEach
    void close() {
        app.close();
    }

    private static Path file(String name) throws URISyntaxException {
        return Path.of(ColonyTest.class.getResource(ColonyScript.PREFIX + name).toURI());
    }

    private void restore(String name) throws Exception {
        assertThat(Snapshot.readFrom(file(name + ".snapshot")).restoreInto(app)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"started", "paused", "late"})
    void aSnapshotLoadsWholeAndRunsOnAsItDidInTheRelease(String name) throws Exception {
        restore(name);
        assertThat(ColonyScript.runOn(app)).containsExactlyElementsOf(Files.readAllLines(file(name + ".txt")));
    }

    @Test
    void everyKindOfValueLoads() throws Exception {
        restore("late");
        Attic attic = world.resource(Attic.class);
        assertThat(Arrays.deepToString(attic.values().toArray()))
                .isEqualTo(Arrays.deepToString(VersionOne.values().toArray()));
        assertThat(Checksums.ofValue(attic.values())).isEqualTo(Checksums.ofValue(VersionOne.values()));
        assertThat(attic.views()).hasToString("[[2, 1], [b, a], {k=1}]");
    }

    @Test
    void sharedObjectsAreStillShared() throws Exception {
        restore("paused");
        assertThat(storeOf(3)).isSameAs(storeOf(5)).isNotSameAs(storeOf(6));
        assertThat(storeOf(3).grains).isEqualTo(119);
        List<Object> values = world.resource(Attic.class).values();
        assertThat(values.get(0)).isSameAs(values.get(1));
    }

    private Store storeOf(int badge) {
        return world.get(world.find(new Badge(badge)).orElseThrow(), Store.class);
    }

    @Test
    void transientsAreLeftOutAndTheAppKeepsItsOwn() throws Exception {
        Radio own = world.resource(Radio.class);
        restore("paused");
        assertThat(world.resource(Radio.class)).isSameAs(own);
        assertThat(world.query().with(Radio.class).count()).isZero();
        assertThat(world.resource(Attic.class).radio()).isNull();
    }

    @Test
    void aLogFromStartupThroughARollbackToClosingAgreesInEveryFrame() throws Exception {
        // Startup, 35 frames of which the rollback undoes three, and closing.
        assertAgrees(Replay.open(app, file("whole.log.bin")), "whole", 37);
    }

    @Test
    void aLogThatBeginsLateAndHasAChecksumPeriodAgrees() throws Exception {
        // Every fifth frame from 10 to 30, and closing.
        assertAgrees(Replay.open(app, file("sparse.log.bin")), "sparse", 6);
    }

    @Test
    void aLogAgreesFromALaterCheckpoint() throws Exception {
        Snapshot checkpoint = Snapshot.readFrom(file("late.snapshot"));
        // The checkpoint itself at frame 20, frames 25 and 30, and closing.
        assertAgrees(Replay.open(app, file("sparse.log.bin"), checkpoint), "sparse", 4);
    }

    private void assertAgrees(Replay replay, String name, int checksums) throws Exception {
        try (replay) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
            assertThat(replay).asString().contains("agreed with " + checksums + " checksums");
            assertThat(replay.gaps()).isEmpty();
            assertThat(replay.wasCutShort()).isFalse();
        }
        assertThat(app.isClosed()).isTrue();
        assertThat(ColonyScript.describe(app)).containsExactlyElementsOf(Files.readAllLines(file(name + ".txt")));
    }
}
