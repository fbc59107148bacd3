package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.host.NodeRef;
import dev.heddle.host.collision.CollisionEnded;
import dev.heddle.host.collision.CollisionStarted;
import dev.heddle.host.collision.Collisions;
import dev.heddle.host.collision.Contacts;
import dev.heddle.host.collision.PhysicsHost;
import dev.heddle.host.scene.Protected;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contacts among bodies and sensors. */
public abstract class CollisionContract<N> extends Contract<N> {
    private final List<Object> observed = new ArrayList<>();
    private final List<Object> read = new ArrayList<>();
    /** Each step's started list and then its ended list. */
    private final List<List<Object>> listed = new ArrayList<>();

    private final List<Boolean> startedWhileAlive = new ArrayList<>();

    private N a;
    private N b;

    @BeforeEach
    void addBodies() {
        a = body("A");
        b = body("B");
    }

    private N body(String name) {
        N body = rig.newBody(name);
        rig.attach(root, body);
        return body;
    }

    private void collide() {
        start(
                SceneMirror.of(rig.scene()),
                Collisions.of(spy.on(PhysicsHost.class, rig.physics())),
                builder -> builder.addObserver(CollisionStarted.class, "starts", system -> observed::add)
                        .addObserver(CollisionStarted.class, "look", system -> {
                            World direct = system.world();
                            return start -> startedWhileAlive.add(
                                    direct.isAlive(start.first()) && direct.isAlive(start.second()));
                        })
                        .addObserver(CollisionEnded.class, "ends", system -> observed::add)
                        .addSystem(Stage.POST_UPDATE, "read", system -> {
                            MessageReader<CollisionStarted> starts = system.readMessages(CollisionStarted.class);
                            MessageReader<CollisionEnded> ends = system.readMessages(CollisionEnded.class);
                            return () -> {
                                starts.forEach(read::add);
                                ends.forEach(read::add);
                            };
                        }),
                probe(Stage.FIXED_UPDATE, listed, system -> {
                    ReadResource<Contacts> contacts = system.readResource(Contacts.class);
                    return () -> Stream.<Object>concat(
                                    contacts.get().started().stream(), contacts.get().ended().stream())
                            .toList();
                }));
    }

    private void startTouching() {
        collide();
        rig.touch(a, b);
        frame(1);
        forget();
    }

    private void forget() {
        observed.clear();
        read.clear();
        listed.clear();
    }

    private Contacts contacts() {
        return world.resource(Contacts.class);
    }

    private void assertOneStart(N one, N other) {
        assertThat(observed)
                .singleElement()
                .isIn(
                        new CollisionStarted(entityOf(one), entityOf(other)),
                        new CollisionStarted(entityOf(other), entityOf(one)));
    }

    @Test
    void aTouchStartsOnceAndIsFoundFromBothSides() {
        collide();
        frame(1);
        rig.touch(a, b);
        frame(1);
        frame(1);
        assertOneStart(a, b);
        assertThat(contacts().areTouching(entityOf(a), entityOf(b))).isTrue();
        assertThat(contacts().areTouching(entityOf(b), entityOf(a))).isTrue();
        assertThat(contacts().touching(entityOf(a))).containsExactly(entityOf(b));
        assertThat(contacts().touching(entityOf(b))).containsExactly(entityOf(a));
    }

    @Test
    void partingEndsOnce() {
        startTouching();
        rig.separate(a, b);
        frame(2);
        assertThat(observed).singleElement().isInstanceOf(CollisionEnded.class);
        assertThat(listed).containsExactly(read, List.of());
        assertThat(contacts().areTouching(entityOf(a), entityOf(b))).isFalse();
    }

    @Test
    void aContactWithANodeThatHasNoEntityIsDropped() {
        rig.setExcluded(b, true);
        collide();
        rig.touch(a, b);
        frame(1);
        assertThat(observed).isEmpty();
    }

    @Test
    void aStartIsInOneStepsListAndIsAMessage() {
        collide();
        rig.touch(a, b);
        frame(3);
        assertOneStart(a, b);
        assertThat(listed).containsExactly(observed, List.of(), List.of());
        assertThat(read).isEqualTo(observed);
    }

    @Test
    void reportsWaitForAStepThatRuns() {
        collide();
        rig.touch(a, b);
        frame(0);
        app.app().setPaused(true);
        frame(2);
        assertThat(observed).isEmpty();
        app.app().setPaused(false);
        frame(1);
        assertOneStart(a, b);
    }

    @Test
    void anEndAndAStartBeforeOneStepKeepTheirOrder() {
        startTouching();
        rig.separate(a, b);
        rig.touch(a, b);
        frame(1);
        assertThat(observed).hasExactlyElementsOfTypes(CollisionEnded.class, CollisionStarted.class);
        assertThat(contacts().areTouching(entityOf(a), entityOf(b))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "detach", "despawn", "protected"})
    void losingItsNodeEndsAnEntitysPairsAtOnceEvenInAPause(String how) {
        N bullet = body("bullet");
        startTouching();
        rig.touch(bullet, a);
        rig.touch(bullet, b);
        frame(1);
        forget();
        Entity shot = entityOf(bullet);
        app.app().setPaused(true);
        if (how.equals("protected")) {
            world.insert(shot, new Protected());
        }
        if (how.equals("destroy")) {
            rig.destroy(bullet);
        } else if (!how.equals("despawn")) {
            rig.detach(bullet);
        }
        command(commands -> {
            if (how.equals("despawn")) {
                commands.despawn(shot);
            }
        });

        Object[] ends = {new CollisionEnded(shot, entityOf(a)), new CollisionEnded(shot, entityOf(b))};
        assertThat(read).containsExactlyInAnyOrder(ends).isEqualTo(observed);
        assertThat(world.isAlive(shot)).isEqualTo(how.equals("protected"));
        assertThat(world.get(shot, NodeRef.class)).isNull();
        app.app().setPaused(false);
        rig.touch(a, b);
        frame(2);
        assertThat(read).containsExactlyInAnyOrder(ends).isEqualTo(observed);
        assertThat(listed).containsExactly(List.of(), List.of());
        assertThat(contacts().touching(entityOf(a))).containsExactly(entityOf(b));
        assertThat(contacts().touching(shot)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "detach", "destroy both", "destroy in mid-frame"})
    void aNodeThatTouchesAndLeavesBeforeTheNextStepStillStarts(String how) {
        collide();
        frame(1);
        forget();
        Entity shot = entityOf(a);
        Entity target = entityOf(b);
        boolean inMidFrame = how.endsWith("mid-frame");
        if (inMidFrame) {
            app.app().beginFrame(STEP);
        }
        rig.touch(a, b);
        if (how.equals("detach")) {
            rig.detach(a);
        } else {
            rig.destroy(a);
        }
        if (how.equals("destroy both")) {
            rig.destroy(b);
        }
        if (inMidFrame) {
            app.app().runFixedStep(STEP);
            app.app().endFrame();
        }
        frame(2);

        assertThat(observed)
                .hasExactlyElementsOfTypes(CollisionStarted.class, CollisionEnded.class)
                .isEqualTo(read);
        assertThat(observed.get(0)).isIn(new CollisionStarted(shot, target), new CollisionStarted(target, shot));
        assertThat(startedWhileAlive).containsExactly(true);
        assertThat(listed.stream().flatMap(List::stream)).containsExactly(observed.get(0));
    }

    @Test
    void aSecondTouchJustBeforeANodeDiesIsASecondStart() {
        startTouching();
        rig.separate(a, b);
        rig.touch(a, b);
        rig.destroy(a);
        frame(1);
        assertThat(observed)
                .hasExactlyElementsOfTypes(CollisionEnded.class, CollisionStarted.class, CollisionEnded.class);
    }

    @Test
    void aRestoreKeepsThePairsThatTouchAndSaysNothingOfThem() {
        startTouching();
        Snapshot saved = Snapshot.take(app.app());
        frame(1);
        saved.restoreInto(app.app());
        frame(2);
        assertThat(observed).isEmpty();
        assertThat(contacts().touching(entityOf(a))).containsExactly(entityOf(b));
    }

    @Test
    void aMoveEndsNothingAndKeepsOneSubscription() {
        N holder = add(root, "holder");
        startTouching();
        spy.forget();
        rig.attach(holder, a);
        frame(1);
        rig.touch(a, b);
        frame(1);
        assertThat(observed).isEmpty();
        assertThat(spy.methods()).doesNotContain("watch", "unwatch");
        rig.separate(a, b);
        frame(1);
        assertThat(observed).hasExactlyElementsOfTypes(CollisionEnded.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatTouchesBeforeItHasAnEntityStartsOnce(boolean isSensor) {
        collide();
        frame(1);
        N late = isSensor ? rig.newSensor("late") : rig.newBody("late");
        rig.attach(root, late);
        rig.attach(root, rig.newSensor("in free space"));
        rig.touch(late, b);
        frame(1);
        frame(1);
        assertOneStart(late, b);
    }

    @Test
    void aPooledNodeThatComesBackElsewhereTouchesNothing() {
        startTouching();
        rig.detach(a);
        frame(0);
        forget();

        rig.move(a, at(500, 0));
        rig.attach(root, a);
        frame(1);

        assertThat(observed).isEmpty();
        rig.touch(a, b);
        frame(1);
        assertOneStart(a, b);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatTouchesBeforeAnyNodeIsWatchedStartsOnce(boolean isSensor) {
        N early = isSensor ? rig.newSensor("early") : rig.newBody("early");
        rig.attach(root, early);
        rig.touch(early, b);

        collide();
        frame(2);

        assertOneStart(early, b);
    }

    @Test
    void closingEndsEverySubscription() {
        startTouching();
        app.close();
        assertThat(spy.subjectsOf("unwatch")).containsExactlyInAnyOrder(a, b);
    }
}
