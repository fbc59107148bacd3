package dev.heddle.examples.jme;

import com.jme3.input.InputManager;
import com.jme3.input.JoystickAxis;
import com.jme3.input.RawInputListener;
import com.jme3.input.event.JoyAxisEvent;
import com.jme3.input.event.JoyButtonEvent;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import com.jme3.input.event.TouchEvent;
import dev.heddle.host.input.ActionChanged;
import dev.heddle.host.input.InputEvent;
import dev.heddle.host.input.InputHost;
import dev.heddle.host.input.KeyChanged;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/**
 * Turns raw input into keys, by the codes of {@code KeyInput}, and into actions. An action is as strong as its
 * strongest binding.
 */
public final class JmeInput implements InputHost, RawInputListener {
    private record Key(int code) {}

    private record MouseButton(int index) {}

    private record HalfAxis(JoystickAxis axis, boolean positive) {}

    private final Map<String, Set<Object>> bindings = new LinkedHashMap<>();
    private final Map<Object, Float> strengths = new HashMap<>();
    private final Queue<InputEvent> waiting = new ArrayDeque<>();

    /** The manager's dead zone, which it applies to mapped input and not to raw. This is its default. */
    private DoubleSupplier deadZone = () -> 0.05f;

    private boolean polled;

    JmeInput() {}

    void listenTo(InputManager manager) {
        manager.addRawInputListener(this);
        deadZone = manager::getAxisDeadZone;
    }

    public JmeInput bindKey(String action, int code) {
        return bind(action, new Key(code));
    }

    public JmeInput bindMouseButton(String action, int index) {
        return bind(action, new MouseButton(index));
    }

    public JmeInput bindAxis(String action, JoystickAxis axis, boolean positive) {
        return bind(action, new HalfAxis(axis, positive));
    }

    private JmeInput bind(String action, Object source) {
        bindings.computeIfAbsent(action, unused -> new HashSet<>()).add(source);
        return this;
    }

    /** An app that has not polled by the end of a frame has no input plugin, and its events would pile up. */
    void endFrame() {
        if (!polled) {
            waiting.clear();
        }
    }

    @Override
    public void pollInput(Consumer<InputEvent> events) {
        polled = true;
        while (!waiting.isEmpty()) {
            events.accept(waiting.remove());
        }
    }

    @Override
    public void onKeyEvent(KeyInputEvent event) {
        if (event.isRepeating()) {
            return; // Some backends give a repeat as not pressed.
        }
        waiting.add(new KeyChanged(event.getKeyCode(), event.isPressed()));
        set(new Key(event.getKeyCode()), event.isPressed() ? 1 : 0);
    }

    @Override
    public void onMouseButtonEvent(MouseButtonEvent event) {
        set(new MouseButton(event.getButtonIndex()), event.isPressed() ? 1 : 0);
    }

    @Override
    public void onJoyAxisEvent(JoyAxisEvent event) {
        // Most drivers give an axis no dead zone of its own, and a stick seldom rests at exactly 0.
        double rest = Math.max(deadZone.getAsDouble(), event.getAxis().getDeadZone());
        float value = Math.abs(event.getValue()) > rest ? event.getValue() : 0;
        set(new HalfAxis(event.getAxis(), true), value);
        set(new HalfAxis(event.getAxis(), false), -value);
    }

    private void set(Object source, float strength) {
        strengths.put(source, Math.min(1, strength));
        bindings.forEach((action, sources) -> {
            if (sources.contains(source)) {
                waiting.add(new ActionChanged(
                        action,
                        sources.stream()
                                .map(each -> strengths.getOrDefault(each, 0f))
                                .reduce(0f, Math::max)));
            }
        });
    }

    @Override
    public void beginInput() {}

    @Override
    public void endInput() {}

    @Override
    public void onJoyButtonEvent(JoyButtonEvent event) {}

    @Override
    public void onMouseMotionEvent(MouseMotionEvent event) {}

    @Override
    public void onTouchEvent(TouchEvent event) {}
}
