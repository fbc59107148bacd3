package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.app.Plugin;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.transform.IgnoresHostMoves;
import dev.heddle.host.transform.Quat;
import dev.heddle.host.transform.SyncMode;
import dev.heddle.host.transform.Teleport;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformHost;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.host.transform.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transforms, between one node and its entity. */
public abstract class TransformContract<N> extends Contract<N> {
    private static final Quat QUARTER_TURN = new Quat(0, 0.70710677f, 0, 0.70710677f);
    private N node;

    @BeforeEach
    void addNode() {
        node = add(root, "N");
    }

    private void sync(SyncMode mode, Plugin... more) {
        start(builder -> {
            builder.addPlugin(SceneMirror.of(rig.scene()))
                    .addPlugin(TransformSync.of(spy.on(TransformHost.class, rig.transforms()))
                            .withMode(mode));
            Stream.of(more).forEach(builder::addPlugin);
        });
    }

    private Transform ours() {
        return get(node, Transform.class);
    }

    private Transform theirs() {
        return rig.transforms().transformOf(node);
    }

    private void set(Transform transform) {
        world.insert(entityOf(node), transform);
    }

    private void assertBoth(Transform expected) {
        assertThat(ours()).as("the entity").isEqualTo(expected);
        assertThat(theirs()).as("the node").isEqualTo(expected);
    }

    private List<String> writes() {
        return spy.methods().stream()
                .filter(Set.of("setTransform", "resetInterpolation")::contains)
                .toList();
    }

    private Plugin readY(Stage stage, List<Float> seen) {
        return in(stage, direct -> seen.add(ours().translation().y()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"the entity", "the host before its step", "the host after its step", "the host with no step"})
    void everyKindOfBodyKeepsEveryMove(String mover) {
        List<N> bodies = rig.newBodiesOfEveryKind();
        bodies.forEach(body -> rig.attach(root, body));
        sync(SyncMode.TWO_WAY);
        rig.stepPhysics();
        List<String> lost = new ArrayList<>();

        for (int index = 0; index < bodies.size(); index++) {
            N body = bodies.get(index);
            for (int move = 1; move <= 4; move++) {
                Transform wanted = at(100f * index, 10f * move)
                        .withRotation(move % 2 == 0 ? Transform.IDENTITY.rotation() : QUARTER_TURN);
                moveInAFrame(body, wanted, mover);
                frame(0);
                if (!isNear(rig.transforms().transformOf(body), wanted)
                        || !isNear(get(body, Transform.class), wanted)) {
                    lost.add("move " + move + " of " + rig.scene().pathOf(body));
                }
            }
        }

        assertThat(lost).isEmpty();
    }

    private void moveInAFrame(N body, Transform wanted, String mover) {
        if (mover.equals("the entity")) {
            world.insert(entityOf(body), wanted);
        } else if (mover.endsWith("before its step")) {
            rig.move(body, wanted);
        }
        if (!mover.endsWith("no step")) {
            frame(1);
            rig.stepPhysics();
        }
        if (mover.endsWith("after its step") || mover.endsWith("no step")) {
            rig.move(body, wanted);
        }
        rig.updateNodes();
    }

    /** Physics may round what passes through it. */
    private static boolean isNear(Transform one, Transform other) {
        return Math.abs(one.translation().x() - other.translation().x()) < 0.01f
                && Math.abs(one.translation().y() - other.translation().y()) < 0.01f
                && Math.abs(Math.abs(one.rotation().y())
                                - Math.abs(other.rotation().y()))
                        < 0.01f;
    }

    @Test
    void anEntityStartsWhereItsNodeIsAndWritesNothingBack() {
        rig.move(node, at(5, 0));
        sync(SyncMode.TWO_WAY);
        frame(2);
        assertBoth(at(5, 0));
        assertThat(writes()).isEmpty();
    }

    @Test
    void offCopiesNothing() {
        sync(SyncMode.OFF);
        assertThat(ours()).isNull();
        set(at(1, 0));
        rig.move(node, at(0, 2));
        frame(1);
        assertThat(ours()).isEqualTo(at(1, 0));
        assertThat(theirs()).isEqualTo(at(0, 2));
    }

    @Test
    void theDefaultOnlyWrites() {
        start(SceneMirror.of(rig.scene()), TransformSync.of(rig.transforms()));
        set(at(1, 0));
        rig.move(node, at(0, 2));
        frame(1);
        frame(0);
        assertThat(ours()).isEqualTo(at(1, 0));
        assertThat(theirs()).isEqualTo(at(1, 2));
    }

    @Test
    void aWriteWaitsForTheEndOfAStepThatIsNotPaused() {
        List<Transform> beforeLast = new ArrayList<>();
        sync(SyncMode.ONE_WAY, in(Stage.FIXED_POST_UPDATE, direct -> beforeLast.add(theirs())));
        Entity entity = entityOf(node);
        command(commands -> commands.insert(entity, at(7, 0)));
        app.app().setPaused(true);
        frame(2);
        assertThat(writes()).isEmpty();
        app.app().setPaused(false);
        frame(1);
        assertThat(beforeLast).containsExactly(at(0, 0));
        assertBoth(at(7, 0));
    }

    @Test
    void eachStepReadsTheHostsLatestMove() {
        List<Float> seen = new ArrayList<>();
        sync(
                SyncMode.TWO_WAY,
                in(
                        Stage.BEFORE_FIXED_STEP,
                        direct -> rig.move(node, at(0, theirs().translation().y() + 1))),
                readY(Stage.PRE_UPDATE, seen),
                readY(Stage.FIXED_UPDATE, seen),
                readY(Stage.UPDATE, seen));
        frame(3);
        assertThat(seen).containsExactly(0f, 1f, 2f, 3f, 3f);
    }

    @Test
    void aFrameWithNoStepReadsOnceJustBeforeUpdate() {
        List<Float> seen = new ArrayList<>();
        sync(SyncMode.TWO_WAY, readY(Stage.STATE_TRANSITION, seen), readY(Stage.UPDATE, seen));
        spy.forget();
        rig.move(node, at(0, 4));
        frame(0);
        assertThat(seen).containsExactly(0f, 4f);
        assertThat(spy.subjectsOf("transformOf")).containsExactly(node);
    }

    @Test
    void aMoveDuringAPauseArrivesAfterIt() {
        sync(SyncMode.TWO_WAY);
        app.app().setPaused(true);
        rig.move(node, at(0, 4));
        frame(0);
        frame(1);
        assertThat(ours()).isEqualTo(at(0, 0));
        app.app().setPaused(false);
        frame(0);
        assertBoth(at(0, 4));
    }

    @Test
    void eachAxisOfTranslationAndScaleMergesByItself() {
        AtomicInteger step = new AtomicInteger();
        sync(
                SyncMode.TWO_WAY,
                in(
                        Stage.BEFORE_FIXED_STEP,
                        direct -> rig.move(
                                node,
                                at(
                                                step.incrementAndGet(),
                                                theirs().translation().y())
                                        .withScale(new Vec3(1, theirs().scale().y(), step.get() + 1f)))),
                in(
                        Stage.FIXED_UPDATE,
                        direct -> set(at(ours().translation().x(), 10f * step.get())
                                .withScale(new Vec3(
                                        1, 2f * step.get(), ours().scale().z())))));
        frame(3);
        assertBoth(at(3, 30).withScale(new Vec3(1, 6, 4)));
    }

    @Test
    void aWriteLeavesWhatTheHostMovedSinceTheRead() {
        sync(SyncMode.TWO_WAY, in(Stage.FIXED_UPDATE, direct -> {
            rig.move(node, at(9, 0));
            set(at(0, 10));
        }));
        frame(1);
        assertThat(theirs()).isEqualTo(at(9, 10));
    }

    @Test
    void aRotationIsTakenWhole() {
        sync(SyncMode.TWO_WAY);
        set(at(0, 0).withRotation(QUARTER_TURN));
        rig.move(node, at(0, 0).withRotation(new Quat(1, 0, 0, 0)));
        frame(1);
        assertBoth(at(0, 0).withRotation(QUARTER_TURN));
    }

    @Test
    void aHostsRotationIsRead() {
        sync(SyncMode.TWO_WAY);

        rig.move(node, at(0, 0).withRotation(QUARTER_TURN));
        frame(1);

        assertBoth(at(0, 0).withRotation(QUARTER_TURN));
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void anyOneAxisIsTheEntitysWhileTheOthersAreTheHosts(int axis) {
        sync(SyncMode.TWO_WAY);
        float[] ours = {0, 0, 0, 1, 1, 1};
        float[] merged = {2, 3, 4, 5, 6, 7};
        rig.move(node, withAxes(merged));
        ours[axis] = 9;
        merged[axis] = 9;
        set(withAxes(ours));

        frame(1);

        assertBoth(withAxes(merged));
    }

    private static Transform withAxes(float[] axes) {
        return Transform.IDENTITY
                .withTranslation(new Vec3(axes[0], axes[1], axes[2]))
                .withScale(new Vec3(axes[3], axes[4], axes[5]));
    }

    @Test
    void aQuaternionEqualsItsNegation() {
        sync(SyncMode.TWO_WAY);
        Transform negated = at(0, 0).withRotation(new Quat(0, 0, 0, -1));
        rig.move(node, negated);
        frame(1);
        assertThat(ours()).isEqualTo(at(0, 0));
        set(negated);
        frame(1);
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, 5", "true, 101"})
    void aStepActsOnWhatItHasRead(boolean adds, float expected) {
        sync(
                SyncMode.TWO_WAY,
                in(
                        Stage.FIXED_UPDATE,
                        direct -> set(at(adds ? ours().translation().x() + 1 : 5, 0))));
        rig.move(node, at(100, 0));
        frame(1);
        assertBoth(at(expected, 0));
    }

    @Test
    void whereBothSidesMovedTheEntityWins() {
        sync(SyncMode.TWO_WAY);
        Entity entity = entityOf(node);
        command(commands -> commands.insert(entity, at(5, 0)));
        rig.move(node, at(100, 0));
        frame(1);
        assertBoth(at(5, 0));
    }

    @Test
    void aHostsMoveIsOneChangeAndNoWrite() {
        List<Integer> changes = new ArrayList<>();
        sync(
                SyncMode.TWO_WAY,
                probe(Stage.UPDATE, changes, system -> system.query().changed(Transform.class)::count));
        frame(1);
        changes.clear();
        frame(1);
        rig.move(node, at(1, 0));
        frame(2);
        frame(1);
        assertThat(changes).containsExactly(0, 1, 0);
        assertThat(writes()).isEmpty();
    }

    @Test
    void translationIsExactAndScaleIsNot() {
        sync(SyncMode.TWO_WAY);
        rig.move(node, at(1e-7f, 0).withScale(new Vec3(1.000001f, 1.001f, 1)).withRotation(new Quat(1e-6f, 0, 0, 1)));
        frame(1);
        assertThat(ours()).isEqualTo(at(1e-7f, 0).withScale(new Vec3(1, 1.001f, 1)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEntityThatOptsOutOfReadsStillWrites(boolean byGroup) {
        if (byGroup) {
            rig.addToGroup(node, IgnoresHostMoves.GROUP);
        }
        sync(SyncMode.TWO_WAY);
        if (!byGroup) {
            world.insert(entityOf(node), new IgnoresHostMoves());
        }
        rig.move(node, at(100, 0));
        frame(1);
        assertThat(ours()).isEqualTo(at(0, 0));
        set(at(3, 0));
        frame(1);
        assertBoth(at(3, 0));
    }

    @Test
    void onlyTheFirstWriteAndATeleportResetInterpolation() {
        sync(SyncMode.ONE_WAY);
        set(at(1, 0));
        frame(1);
        set(at(2, 0));
        frame(1);
        assertThat(writes()).containsExactly("setTransform", "resetInterpolation", "setTransform");
        spy.forget();
        world.insert(entityOf(node), at(50, 0), new Teleport());
        frame(2);
        assertBoth(at(50, 0));
        set(at(51, 0));
        frame(1);
        assertThat(writes()).containsExactly("setTransform", "resetInterpolation", "setTransform");
    }
}
