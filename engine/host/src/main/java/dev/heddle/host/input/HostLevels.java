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
import org.jspecify.annotations.Nullable;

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

    /** The state that has had all reports. Any other means a restore. */
    private InputState known;

    /** The restored state that the buttons which were heard of belong to. */
    private @Nullable InputState restored;

    HostLevels(InputHost host, InputState state) {
        this.host = host;
        known = state;
    }

    @SuppressWarnings("ReferenceEquality")
    void poll(InputState state, Consumer<InputEvent> events) {
        host.pollInput(event -> {
            events.accept(requireNonNull(event, "The event is null."));
            noteSent(state, event);
            if (event instanceof KeyChanged change) {
                keys.set(change.key(), change.down() ? 1 : 0);
            } else if (event instanceof ActionChanged change) {
                actions.set(change.action(), change.strength());
            }
        });
        if (state != known) {
            follow(state);
            keys.correct(known.keys(), state.keys(), (key, level) -> events.accept(new KeyChanged(key, level > 0)));
            actions.correct(
                    known.frameActions(),
                    state.frameActions(),
                    (action, level) -> events.accept(new ActionChanged(action, level)));
            known = state;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void noteSent(InputState state, InputEvent event) {
        if (state == known) {
            return;
        }
        follow(state);
        if (event instanceof KeyChanged change) {
            keys.heardOf.add(change.key());
        } else if (event instanceof ActionChanged change) {
            actions.heardOf.add(change.action());
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void follow(InputState state) {
        if (state != restored) {
            restored = state;
            keys.heardOf.clear();
            actions.heardOf.clear();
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
