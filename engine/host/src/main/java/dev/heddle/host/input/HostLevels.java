package dev.heddle.host.input;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Polls a host, and remembers what it holds down. A host reports only changes, so after a restore it would never
 * release what was held when the snapshot was taken.
 *
 * <p>So a button that the restore changed is set to the host's level, unless something has been heard of it since. The
 * others are left alone, which makes no edge where the host is as it was.
 */
final class HostLevels {
    private final InputHost host;
    private final Levels<Integer> keys = new Levels<>();
    private final Levels<String> actions = new Levels<>();

    /** The state that has had all reports. From a restore until the next poll, it is the one that was replaced. */
    private InputState known;

    private boolean isRestored;

    HostLevels(InputHost host, InputState state) {
        this.host = host;
        known = state;
    }

    /** The corrections wait for the next poll, where a recording logs them as the host's reports. */
    void afterRestore() {
        isRestored = true;
        keys.heardOf.clear();
        actions.heardOf.clear();
    }

    void poll(InputState state, Consumer<InputEvent> events) {
        host.pollInput(event -> {
            events.accept(requireNonNull(event, "The event is null."));
            noteSent(event);
            if (event instanceof KeyChanged change) {
                keys.set(change.key(), change.down() ? 1 : 0);
            } else if (event instanceof ActionChanged change) {
                actions.set(change.action(), change.strength());
            }
        });
        if (isRestored) {
            keys.correct(known.keys(), state.keys(), (key, level) -> events.accept(new KeyChanged(key, level > 0)));
            actions.correct(
                    known.frameActions(),
                    state.frameActions(),
                    (action, level) -> events.accept(new ActionChanged(action, level)));
            known = state;
            isRestored = false;
        }
    }

    void noteSent(InputEvent event) {
        if (!isRestored) {
            return;
        }
        if (event instanceof KeyChanged change) {
            keys.heardOf.add(change.key());
        } else if (event instanceof ActionChanged change) {
            actions.heardOf.add(change.action());
        }
    }

    /** The host's keys, or its actions. */
    private static final class Levels<K extends Comparable<K>> {
        final Set<K> heardOf = new HashSet<>();
        private final Map<K, Float> held = new TreeMap<>();

        void set(K button, float level) {
            held.compute(button, (unused, last) -> level > 0 ? level : null);
        }

        void correct(View<K> before, View<K> after, BiConsumer<K, Float> setter) {
            Map<K, Float> was = before.next().held();
            Map<K, Float> is = after.next().held();
            Set<K> changed = new TreeSet<>(was.keySet());
            changed.addAll(is.keySet());
            changed.removeIf(button -> heardOf.contains(button) || Objects.equals(was.get(button), is.get(button)));
            changed.forEach(button -> setter.accept(button, held.getOrDefault(button, 0f)));
        }
    }
}
