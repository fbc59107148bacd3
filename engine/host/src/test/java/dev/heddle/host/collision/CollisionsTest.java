package dev.heddle.host.collision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.Plugin;
import dev.heddle.host.NodeRef;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.testing.TestScene;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollisionsTest extends MemoryCases {
    private final List<Object> heard = new ArrayList<>();
    private MemoryNode a;
    private MemoryNode b;

    @BeforeEach
    void addBodies() {
        a = add(root, "A");
        b = add(root, "B");
    }

    private Plugin collisions() {
        return builder -> builder.addPlugin(Collisions.of(host.physics()))
                .addObserver(CollisionStarted.class, "starts", system -> heard::add)
                .addObserver(CollisionEnded.class, "ends", system -> heard::add);
    }

    @Test
    void repeatedReportsAndEndsOfNothingAreDropped() {
        mirror(collisions());
        host.physics().report(a, b, false);
        host.physics().report(a, a, true);
        host.physics().report(a, b, true);
        host.physics().report(b, a, true);
        host.physics().report(a, b, true);
        host.physics().report(b, a, false);
        host.physics().report(a, b, false);
        frame(1);
        assertThat(heard)
                .containsExactly(
                        new CollisionStarted(entityOf(a), entityOf(b)), new CollisionEnded(entityOf(b), entityOf(a)));
    }

    @Test
    void aNodeThatDiesInMidFrameEndsItsPairsAtTheDrainAndLateReportsAddNothing() {
        mirror(collisions());
        host.touch(a, b);
        frame(1);
        heard.clear();
        Entity dying = entityOf(b);
        app.app().beginFrame(STEP);
        host.destroy(b);
        app.app().runFixedStep(STEP);
        app.app().endFrame();
        assertThat(heard).isEmpty();
        frame(0);
        host.physics().report(a, b, false);
        host.physics().report(a, b, true);
        frame(1);
        assertThat(heard).containsExactly(new CollisionEnded(dying, entityOf(a)));
    }

    @Test
    void withoutTheMirrorADeadNodesPairsEndAsTheHostReports() {
        start(collisions());
        Entity first = world.spawn(NodeRef.to(a));
        Entity second = world.spawn(NodeRef.to(b));
        host.touch(a, b);
        frame(1);
        host.destroy(a);
        frame(1);
        assertThat(heard).containsExactly(new CollisionStarted(first, second), new CollisionEnded(first, second));
    }

    @Test
    void aHostThatCannotListMissesOnlyWhatBeganEarly() {
        host.physics().stopListing();
        host.touch(a, b);
        mirror(collisions());
        frame(1);
        host.separate(a, b);
        frame(1);
        assertThat(heard).isEmpty();
        host.touch(a, b);
        frame(1);
        assertThat(heard).containsExactly(new CollisionStarted(entityOf(a), entityOf(b)));
    }

    @Test
    void aBodyThatReportsNothingIsWarnedOfOnceAndLeftAlone() {
        host.physics().silence(a);
        mirror(collisions());
        host.attach(b, a);
        frame(2);
        assertThat(warnings.messages()).singleElement().asString().contains("'root/A'", "Turn on 'contact monitoring'");
        assertThat(host.physics().missingContactSetting(a)).isPresent();
    }

    @Test
    void twoBodiesThatReportNothingStartNothing() {
        host.physics().silence(a);
        host.physics().silence(b);
        mirror(collisions());

        host.touch(a, b);
        frame(2);

        assertThat(heard).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aHostThatThrowsOnceLosesNoContact(int afterCalls) {
        host.physics().silence(b);
        host.touch(a, b);
        start(goingOn, collisions());
        host.failOnce(a, afterCalls);

        Entity first = world.spawn(NodeRef.to(a));
        Entity second = world.spawn(NodeRef.to(b));
        frame(2);
        host.separate(a, b);
        frame(1);

        assertThat(failures).hasSize(1);
        assertThat(heard).containsExactly(new CollisionStarted(first, second), new CollisionEnded(first, second));
    }

    @Test
    void aNodeThatThrowsAsTheAppClosesKeepsNoOtherWatched() {
        mirror(goingOn, collisions());
        host.failOnce(a, 0);

        app.close();

        assertThat(failures).hasSize(1);
        assertThat(host.physics().watched()).isEmpty();
    }

    @Test
    void aNodeThatLeftIsForgottenThoughReportsNeverStopWaiting() {
        Watchlist<MemoryNode> watchlist = new Watchlist<>(host.physics());
        host.physics().report(a, b, true);
        for (int step = 0; step < 100; step++) {
            watchlist.drain(report -> {
                MemoryNode bullet = host.newNode("bullet");
                watchlist.watch(bullet);
                host.physics().report(bullet, b, true);
                host.physics().report(a, b, true);
                watchlist.unwatch(bullet);
            });
        }

        assertThat(watchlist)
                .extracting("lostAt", InstanceOfAssertFactories.MAP)
                .hasSize(1);
    }

    @Test
    void theEntityThatLostItsNodeIsDeadWhenObserversHearOfIt() {
        List<Boolean> alive = new ArrayList<>();
        mirror(
                collisions(),
                builder -> builder.addObserver(CollisionEnded.class, "look", system -> {
                    World direct = system.world();
                    return end -> alive.addAll(List.of(
                            direct.isAlive(end.first()),
                            direct.has(end.first(), NodeRef.class),
                            direct.isAlive(end.second())));
                }));
        host.touch(a, b);
        frame(1);

        host.destroy(a);
        frame(0);

        assertThat(alive).containsExactly(false, false, true);
    }

    @Test
    void aStartDoesNotPassToTheNodesNextEntity() {
        mirror(collisions());
        Entity first = entityOf(a);
        host.physics().report(a, b, true);
        host.detach(a);
        frame(0);
        host.attach(root, a);
        frame(1);
        assertThat(heard)
                .containsExactly(new CollisionStarted(first, entityOf(b)), new CollisionEnded(first, entityOf(b)));
    }

    @Test
    void aStartOfAnEntityThatASystemHasDespawnedIsDropped() {
        mirror(collisions());
        host.touch(a, b);
        world.despawn(entityOf(a));
        frame(1);
        assertThat(heard).isEmpty();
    }

    @Test
    void withoutTheMirrorANodeThatTouchesAndDiesStartsAndEnds() {
        start(collisions());
        Entity first = world.spawn(NodeRef.to(a));
        Entity second = world.spawn(NodeRef.to(b));
        host.touch(a, b);
        host.destroy(a);
        frame(1);
        assertThat(heard).containsExactly(new CollisionStarted(first, second), new CollisionEnded(first, second));
    }

    @Test
    void aRollbackEndsAndStartsOnlyThePairsInWhichTheHostDiffers() {
        MemoryNode c = add(root, "C");
        mirror(collisions());
        host.touch(a, b);
        host.touch(b, c);
        frame(1);
        Snapshot saved = Snapshot.take(app.app());
        host.separate(b, c);
        host.touch(a, c);
        frame(1);
        host.touch(c, b);
        host.separate(c, b);
        heard.clear();

        saved.restoreInto(app.app());
        frame(1);

        assertThat(heard)
                .containsExactly(
                        new CollisionEnded(entityOf(c), entityOf(b)), new CollisionStarted(entityOf(a), entityOf(c)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRestoredPairEndsIfTheHostHasEndedItSince(boolean hostLists) {
        if (!hostLists) {
            host.physics().stopListing();
        }
        MemoryNode c = add(root, "C");
        mirror(collisions());
        host.touch(a, b);
        host.touch(b, c);
        frame(1);
        Snapshot saved = Snapshot.take(app.app());
        host.separate(b, c);
        frame(1);
        heard.clear();

        saved.restoreInto(app.app());
        frame(2);

        assertThat(heard).containsExactly(new CollisionEnded(entityOf(b), entityOf(c)));
    }

    @Test
    void theDrainComesAfterTheTransformReadWhicheverPluginIsFirst() {
        List<Transform> seen = new ArrayList<>();
        start(
                collisions(),
                SceneMirror.of(host),
                TransformSync.of(host).withMode(SyncMode.TWO_WAY),
                builder -> builder.addObserver(CollisionStarted.class, "where", system -> {
                    World direct = system.world();
                    return start -> seen.add(direct.get(start.first(), Transform.class));
                }));
        host.move(a, at(4, 0));
        host.touch(a, b);
        frame(1);
        assertThat(seen).containsExactly(at(4, 0));
    }

    @Test
    void aChainReactionOfAnyLengthEndsEachPairOnce() {
        List<MemoryNode> chain =
                IntStream.range(0, 3_000).mapToObj(number -> add(root, "mine")).toList();
        mirror(
                collisions(),
                builder -> builder.addObserver(CollisionEnded.class, "explode", system -> {
                    World direct = system.world();
                    return end -> direct.despawn(end.second());
                }));
        IntStream.range(1, chain.size()).forEach(index -> host.touch(chain.get(index - 1), chain.get(index)));
        frame(1);
        heard.clear();
        world.despawn(entityOf(chain.get(0)));
        assertThat(heard).hasSize(2_999).doesNotHaveDuplicates();
        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void aTestSceneLeavesNoListenerBehindAnAppThatFailed() {
        mirror(collisions(), in(Stage.UPDATE, direct -> {
            throw new ArithmeticException();
        }));
        assertThatThrownBy(() -> frame(0)).isInstanceOf(ArithmeticException.class);
        assertThat(host.physics().watched()).hasSize(2);
        TestScene.of(app.app(), host).close();
        assertThat(host.physics().watched()).isEmpty();
    }
}
