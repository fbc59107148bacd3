package dev.heddle.space;

import static dev.heddle.space.Fixtures.PLANE;
import static dev.heddle.space.Fixtures.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Disabled;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.space.Fixtures.At;
import dev.heddle.space.Fixtures.Tag;
import dev.heddle.testkit.AppCheck;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpaceTest {
    record Marked() {}

    private static final Space<At> TAGGED = PLANE.wrapping(100, 100).carrying(Tag.class);

    /**
     * It searches before the indexing of each frame, so it depends on the index of the frame before, and on its order.
     */
    private static final Plugin WANDERING = builder -> builder.addPlugin(TAGGED.indexedBefore(Stage.UPDATE))
            .addSparse(Marked.class)
            .addSystem(Stage.STARTUP, "populate", system -> {
                World world = system.world();
                RandomGenerator random = system.random();
                return () -> world.spawnBatch(
                        5_000, number -> new At(random.nextDouble(100), Math.pow(random.nextDouble(), 8), 0), Tag::new);
            })
            .addSystem(Stage.PRE_UPDATE, "copy", system -> {
                Nearby<At> nearby = TAGGED.simultaneous(system);
                NeighbourRead<Tag> theirs = nearby.read(Tag.class);
                Query all = system.query();
                Write<At> at = all.write(At.class);
                Write<Tag> tag = all.write(Tag.class);
                return () -> all.parallelForEach(row -> {
                    for (Neighbour other : nearby.within(at.get(row), 0.2)) {
                        tag.set(
                                row,
                                new Tag(31 * tag.get(row).number()
                                        + theirs.get(other).number()));
                    }
                    at.set(
                            row,
                            new At(
                                    at.get(row).x() + row.random().nextDouble(),
                                    at.get(row).y(),
                                    0));
                });
            })
            .addSystem(Stage.POST_UPDATE, "eat", system -> {
                Turns turns = Turns.of(system);
                Nearby<At> nearby = TAGGED.oneAtATime(turns);
                Query all = system.query();
                return () -> turns.forEach(
                        all,
                        row -> nearby.nearest(row.entity(), 1, 0.001).toList().forEach(turns.world()::despawn));
            });

    @Test
    void theResultIsTheSameUnderAnySchedule() {
        AppCheck.of(WANDERING).withFrames(4).assertDeterministic();
        AppCheck.of(WANDERING).withFrames(2).assertNoUndeclaredWrites();
    }

    @Test
    void aRestoredAppAndAReplayGoOnBitForBitWithNoCodec() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (App saved = app(1, WANDERING);
                App restored = app(3, WANDERING);
                App replayed = app(2, WANDERING)) {
            saved.step(2);
            Snapshot.take(saved).writeTo(file);
            try (Recording recording = Recording.start(saved, log, 1)) {
                saved.step(2);
                assertThat(recording.gaps()).isEmpty();
            }
            restored.step(1);
            assertThat(Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))
                            .restoreInto(restored))
                    .isEmpty();
            restored.step(2);
            assertThat(Snapshot.take(restored).stateHash())
                    .isEqualTo(Snapshot.take(saved).stateHash());
            try (Replay replay = Replay.open(replayed, new ByteArrayInputStream(log.toByteArray()))) {
                assertThat(replay.runToEnd()).isTrue();
                assertThat(replay.gaps()).isEmpty();
            }
        }
    }

    @Test
    void furtherTermsSparseTypesAndDisablingNarrowTheMembers() {
        Space<At> marked = PLANE.where(query -> query.with(Marked.class));
        List<Entity> found = new ArrayList<>();
        try (App app = app(
                2,
                builder -> builder.addSparse(Marked.class)
                        .addPlugin(marked.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "look", system -> {
                            Nearby<At> nearby = marked.simultaneous(system);
                            return () -> found.addAll(
                                    nearby.nearest(new At(0, 0, 0), 10_000, 1e9).toList());
                        }))) {
            List<Entity> all = app.world().spawnBatch(9_000, number -> new At(number, 0, 0));
            List<Entity> third =
                    all.stream().filter(entity -> entity.slot() % 3 == 0).toList();
            third.forEach(entity -> app.world().insert(entity, new Marked()));
            app.world().insert(third.get(0), new Disabled());
            app.update();
            assertThat(found).isEqualTo(third.subList(1, third.size()));
        }
    }

    @ParameterizedTest
    @CsvSource({"NaN, division by zero", "Infinity, division by zero", "10.5, runs from 0.0 to 10.0"})
    void aBadPositionIsAnErrorThatNamesTheEntity(double y, String advice) {
        Space<At> bounded = PLANE.bounded(10, 10);
        Plugin inTurns = builder -> builder.addSystem(Stage.UPDATE, "look", system -> {
            Turns turns = Turns.of(system);
            Nearby<At> nearby = bounded.oneAtATime(turns);
            return () -> turns.run(() -> nearby.within(new At(0, 0, 0), 1));
        });
        for (Plugin use : List.of(bounded.indexedBefore(Stage.UPDATE), inTurns)) {
            try (App app = app(2, use)) {
                app.world().spawn(new At(10, 0, 0));
                Entity lost = app.world().spawn(new At(1, y, 0));
                assertThatThrownBy(app::update)
                        .cause()
                        .hasMessageContainingAll(lost.toString(), "y = " + y, "'plane'", advice);
            }
        }
    }

    @Test
    void misuseNamesTheFix() {
        try (App app = app(
                1,
                builder -> builder.addPlugin(TAGGED.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "misuse", system -> {
                            Turns turns = Turns.of(system);
                            Nearby<At> live = TAGGED.oneAtATime(turns);
                            Nearby<At> nearby = TAGGED.simultaneous(system);
                            Nearby<At> unindexed = Fixtures.VOLUME.simultaneous(system);
                            At origin = new At(0, 0, 0);
                            assertThatIllegalArgumentException()
                                    .isThrownBy(() -> nearby.read(Marked.class))
                                    .withMessageContainingAll("Marked", "carrying");
                            return () -> {
                                assertThatIllegalStateException()
                                        .isThrownBy(() -> live.within(origin, 1))
                                        .withMessageContaining("outside its turns");
                                assertThatIllegalStateException()
                                        .isThrownBy(() -> unindexed.within(origin, 1))
                                        .withMessageContainingAll("'volume'", "indexedBefore");
                                assertThatIllegalArgumentException()
                                        .isThrownBy(() -> nearby.within(origin, Double.NaN))
                                        .withMessageContaining("radius");
                                assertThatIllegalArgumentException()
                                        .isThrownBy(() -> nearby.within(Entity.fromBits(77), 1))
                                        .withMessageContaining("is not in the space");
                                assertThatIllegalStateException()
                                        .isThrownBy(() -> nearby.within(origin, 5)
                                                .forEach(other -> nearby.within(other.entity(), 1)
                                                        .count()))
                                        .withMessageContaining("second handle");
                                turns.world().spawn(new Marked());
                            };
                        }))) {
            app.world().spawnBatch(2, number -> new At(number, 0, 0), Tag::new);
            app.update();
            assertThat(app.world().entityCount())
                    .as("the system ran to its end")
                    .isEqualTo(3);
        }
    }

    @Test
    void aMutableTypeAndADerivedSpaceAreRefused() {
        record Bag(List<String> items) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PLANE.carrying(Bag.class).indexedBefore(Stage.UPDATE))
                .withMessageContainingAll("Bag", "java.util.List");
        try (App app = app(
                1,
                builder -> builder.addPlugin(PLANE.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "look", system -> {
                            Nearby<At> marked = PLANE.where(query -> query.with(Marked.class))
                                    .simultaneous(system);
                            return () -> marked.within(new At(0, 0, 0), 1);
                        }))) {
            assertThatThrownBy(app::update).cause().hasMessageContaining("a name of its own");
        }
    }

    @Test
    void aFailedIndexingLeavesNobodyAndOutdatesKeptResults() {
        List<Neighbours> found = new ArrayList<>();
        List<SystemFailure> failures = new ArrayList<>();
        try (App app = app(
                1,
                builder -> builder.onFailure(failures::add)
                        .addPlugin(PLANE.indexedBefore(Stage.UPDATE))
                        .addSystem(Stage.UPDATE, "look", system -> {
                            Nearby<At> nearby = PLANE.simultaneous(system);
                            return () -> {
                                found.forEach(kept -> assertThatIllegalStateException()
                                        .isThrownBy(kept::count)
                                        .withMessageContaining("outdated"));
                                found.add(nearby.within(new At(0, 0, 0), 1));
                            };
                        }))) {
            app.world().spawn(new At(0, 0, 0));
            app.update();
            assertThat(found.get(0).count()).isOne();
            app.world().spawn(new At(Double.NaN, 0, 0));
            app.update();
            assertThat(failures).hasSize(1);
            assertThat(found.get(1).count()).isZero();
        }
    }

    @Test
    void turnsRefuseParallelSearchesAndChangesAmongPairs() {
        try (App app = app(
                1,
                builder -> builder.addSystem(Stage.UPDATE, "misuse", system -> {
                    Turns turns = Turns.of(system);
                    Nearby<At> live = PLANE.oneAtATime(turns);
                    Query all = system.query();
                    return () -> turns.run(() -> {
                        assertThatIllegalStateException()
                                .isThrownBy(() -> live.forEachPair(
                                        1, (one, other) -> turns.world().despawn(other.entity())))
                                .withMessageContaining("Collect the pairs first");
                        all.parallelForEach(row -> live.within(row.entity(), 1));
                    });
                }))) {
            app.world().spawnBatch(3, number -> new At(number, 0, 0));
            assertThatThrownBy(app::update).cause().hasMessageContaining("in a parallel loop");
        }
    }

    @Test
    void anEmptyIndexForgetsWhereItsMembersWere() {
        assertThat(nearestAfterEmptying(new At(90, 70, 0))).isEqualTo(nearestAfterEmptying(new At(0, 0, 0)));
    }

    private static List<List<Entity>> nearestAfterEmptying(At earlier) {
        List<List<Entity>> found = new ArrayList<>();
        try (App app = app(
                1,
                builder -> builder.addSystem(Stage.UPDATE, "look", system -> {
                    Turns turns = Turns.of(system);
                    World world = turns.world();
                    Nearby<At> live = PLANE.oneAtATime(turns);
                    return () -> {
                        List<Entity> first = world.spawnBatch(2, number -> number == 0 ? earlier : new At(0, 0, 0));
                        turns.run(() -> live.within(earlier, 1));
                        first.forEach(world::despawn);
                        turns.run(() -> {
                            live.within(earlier, 1);
                            world.spawnBatch(20, number -> new At(number % 5, Math.floorDiv(number, 5), 0))
                                    .forEach(member -> found.add(
                                            live.nearest(member, 3, 100).toList()));
                        });
                    };
                }))) {
            app.update();
        }
        return found;
    }

    @Test
    void anIndexThatItsUserKeepsAgreesWithBruteForce() {
        Space<At> space = PLANE.wrapping(50, 50);
        PointIndex<At> index = space.newIndex();
        Map<Entity, At> all = new HashMap<>();
        Random random = new Random(1);
        for (int round = 0; round < 5_000; round++) {
            Entity entity = Entity.fromBits(1L << 32 | random.nextInt(300));
            At old = all.get(entity);
            At at = old == null
                    ? new At(random.nextDouble(-60, 60), random.nextDouble(50), 0)
                    : new At(old.x() + random.nextGaussian(), old.y(), 0);
            if (round % 7 == 0) {
                all.remove(entity);
                index.remove(entity);
            } else {
                all.put(entity, at);
                index.put(entity, at);
            }
            if (round % 999 == 0) {
                index.replaceAll(List.copyOf(all.keySet()), member -> member, all::get);
            }
            assertThat(index.nearby().within(at, 6).toList())
                    .containsExactlyInAnyOrderElementsOf(all.keySet().stream()
                            .filter(other -> space.distanceSquared(at, all.get(other)) <= 36)
                            .toList());
        }
    }
}
