package dev.heddle.examples.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.CharacterControl;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import dev.heddle.Stage;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.host.Nodes;
import dev.heddle.host.contract.Warnings;
import dev.heddle.host.input.InputEvent;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class JmeHostTest {
    record Loot(int coins) {}

    @Test
    void aCarrierThatIsPutBackWithinAFrameIsTriedAgainOnceAnnounced() {
        try (Warnings warnings = Warnings.capture();
                JmeRig rig = new JmeRig();
                App app = App.builder()
                        .addPlugin(SceneMirror.of(rig.scene())
                                .withCarrier("Loot", spatial -> new Loot(spatial.<Integer>getUserData("coins"))))
                        .build()) {
            Spatial orc = rig.newNode("orc");
            Spatial loot = rig.newNode("loot", "Loot");
            rig.attach(rig.scene().root(), orc);
            rig.attach(orc, loot);
            rig.host.runFrame(app, Duration.ZERO);
            assertThat(warnings.messages()).singleElement().asString().contains("not converted");

            loot.setUserData("coins", 3);
            rig.detach(loot);
            rig.attach(orc, loot);
            rig.scene().announce(loot);
            rig.host.runFrame(app, Duration.ZERO);

            assertThat(app.world().get(Nodes.of(app.world(), rig.scene()).entityOf(orc), Loot.class))
                    .isEqualTo(new Loot(3));
        }
    }

    @Test
    void everyKindOfBodyIsFeltWhereItsSpatialWasMoved() {
        try (JmeRig rig = new JmeRig()) {
            Spatial sensor = rig.newSensor("sensor");
            rig.attach(rig.scene().root(), sensor);
            for (Spatial body : rig.newBodiesOfEveryKind()) {
                rig.attach(rig.scene().root(), body);
                rig.stepPhysics();
                rig.touch(body, sensor);
                rig.updateNodes();
                assertThat(rig.physics().touching(sensor)).as(body.getName()).containsExactly(body);
                rig.separate(body, sensor);
                rig.updateNodes();
                assertThat(rig.physics().touching(sensor)).isEmpty();
            }
        }
    }

    @Test
    void aCharacterWalksInEachStepAndAsItsOwnControlSays() {
        try (JmeRig rig = new JmeRig()) {
            Spatial hero = rig.newNode("hero");
            CharacterControl control = new CharacterControl(new SphereCollisionShape(1), 0.1f);
            control.setGravity(0);
            hero.addControl(control);
            rig.attach(rig.scene().root(), hero);
            rig.stepPhysics();

            control.setPhysicsLocation(new Vector3f(5, 0, 0));
            control.setWalkDirection(new Vector3f(1, 0, 0));
            rig.stepPhysics();
            assertThat(hero.getLocalTranslation().x).isCloseTo(6, within(0.01f));
            rig.updateNodes();
            rig.stepPhysics();
            assertThat(hero.getLocalTranslation().x).isCloseTo(7, within(0.01f));
        }
    }

    @Test
    void nothingPilesUpForPluginsThatTheAppLacks() {
        try (JmeRig rig = new JmeRig();
                App app = App.builder().build()) {
            rig.setKey(1, true);
            rig.destroy(rig.newNode("bullet"));
            rig.host.runFrame(app, Duration.ZERO);

            List<InputEvent> events = new ArrayList<>();
            rig.input().pollInput(events::add);
            assertThat(events).isEmpty();
            assertThat(rig.scene())
                    .extracting("comparison.noted", InstanceOfAssertFactories.LIST)
                    .isEmpty();
        }
    }

    @Test
    void aStepThatIsPausedAsItBeginsRunsAfterThePause() {
        try (JmeRig rig = new JmeRig();
                App app = App.builder()
                        .fixedStep(Duration.ofMillis(10))
                        .addOnce(Stage.BEFORE_FIXED_STEP, "pause", system -> {
                            WriteResource<TimeSettings> settings = system.writeResource(TimeSettings.class);
                            return () -> {
                                settings.set(settings.get().withPaused(true));
                                return true;
                            };
                        })
                        .build()) {
            rig.host.runFrame(app, Duration.ofMillis(20));
            app.world().insertResource(app.world().resource(TimeSettings.class).withPaused(false));
            rig.host.runFrame(app, Duration.ZERO);

            assertThat(app.world().resource(Time.class).steps()).isEqualTo(2);
        }
    }
}
