package dev.heddle.host.input;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Polls a host, and remembers what it holds down. A host reports only changes, so after a restore it would never
 * release what was held when the snapshot was taken.
 */
final class HostLevels {
    private final InputHost host;
    private final Map<Integer, KeyChanged> keys = new TreeMap<>();
    private final Map<String, ActionChanged> actions = new TreeMap<>();

    /** The state that has had all reports. Any other means a restore. */
    private InputState known;

    HostLevels(InputHost host, InputState state) {
        this.host = host;
        known = state;
    }

    @SuppressWarnings("ReferenceEquality")
    void poll(InputState state, Consumer<InputEvent> events) {
        if (state != known) {
            known = state;
            List.copyOf(state.keys().next().held().keySet()).stream()
                    .filter(key -> !keys.containsKey(key))
                    .forEach(key -> events.accept(new KeyChanged(key, false)));
            List.copyOf(state.frameActions().next().held().keySet()).stream()
                    .filter(action -> !actions.containsKey(action))
                    .forEach(action -> events.accept(new ActionChanged(action, 0)));
            keys.values().forEach(events);
            actions.values().forEach(events);
        }
        host.pollInput(event -> {
            events.accept(event);
            remember(event);
        });
    }

    private void remember(InputEvent event) {
        if (event instanceof KeyChanged change) {
            keys.compute(change.key(), (key, last) -> change.down() ? change : null);
        } else if (event instanceof ActionChanged change) {
            actions.compute(change.action(), (action, last) -> change.strength() > 0 ? change : null);
        }
    }
}
