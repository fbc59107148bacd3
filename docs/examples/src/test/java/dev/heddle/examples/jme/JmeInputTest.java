package dev.heddle.examples.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.input.DefaultJoystickAxis;
import com.jme3.input.KeyInput;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import dev.heddle.host.input.ActionChanged;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JmeInputTest {
    @Test
    void anActionIsReleasedWhenAllItsBindingsAre() {
        try (JmeRig rig = new JmeRig()) {
            rig.input().bindKey("fire", KeyInput.KEY_F).bindMouseButton("fire", 0);
            rig.setKey(KeyInput.KEY_F, true);
            rig.send(to -> to.onMouseButtonEvent(new MouseButtonEvent(0, true, 0, 0)));
            rig.setKey(KeyInput.KEY_F, false);
            rig.send(to -> to.onMouseButtonEvent(new MouseButtonEvent(0, false, 0, 0)));
            assertThat(strengths(rig)).containsExactly(1f, 1f, 1f, 0f);
        }
    }

    @Test
    void anAxisCountsOnItsOwnSideAndBeyondItsDeadZone() {
        try (JmeRig rig = new JmeRig()) {
            List.of(0.05f, 0.5f, -0.5f, 1.2f).forEach(value -> rig.setAction("left", value));
            assertThat(strengths(rig)).containsExactly(0f, 0.5f, 0f, 1f);
        }
    }

    @Test
    void theWiderOfTheManagersAndTheAxissDeadZonesAppliesOnBothSides() {
        try (JmeRig rig = new JmeRig()) {
            rig.manager.setAxisDeadZone(0.2f);
            rig.input().bindAxis("left", rig.axes.get("left"), false);
            ((DefaultJoystickAxis) rig.axes.get("up")).setDeadZone(0.4f);
            List.of(0.15f, -0.15f).forEach(value -> rig.setAction("left", value));
            rig.setAction("up", 0.3f);
            assertThat(strengths(rig)).containsOnly(0f);

            rig.setAction("left", -0.25f);
            rig.setAction("up", 0.5f);
            assertThat(strengths(rig)).endsWith(0.25f, 0.5f);
        }
    }

    @Test
    void aRepeatDoesNotReleaseAKey() {
        try (JmeRig rig = new JmeRig()) {
            rig.input().bindKey("fire", KeyInput.KEY_F);
            rig.setKey(KeyInput.KEY_F, true);
            rig.send(to -> to.onKeyEvent(new KeyInputEvent(KeyInput.KEY_F, 'f', false, true)));
            assertThat(strengths(rig)).containsExactly(1f);
        }
    }

    private static List<Float> strengths(JmeRig rig) {
        List<Float> strengths = new ArrayList<>();
        rig.input().pollInput(event -> {
            if (event instanceof ActionChanged action) {
                strengths.add(action.strength());
            }
        });
        return strengths;
    }
}
