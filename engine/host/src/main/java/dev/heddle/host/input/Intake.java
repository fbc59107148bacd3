package dev.heddle.host.input;

import static java.util.Objects.requireNonNull;

import dev.heddle.External;
import dev.heddle.Local;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import dev.heddle.time.Time;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One system's or observer's way of taking input in, and of refreshing the views. */
final class Intake implements Consumer<InputEvent> {
    private final WriteResource<InputState> state;
    private final ReadResource<ActionNames> names;
    private final ReadResource<Time> time;

    Intake(SystemSetup system) {
        state = system.writeResource(InputState.class);
        names = system.readResource(ActionNames.class);
        time = system.readResource(Time.class);
    }

    /** The observer of events that do not come from the host. */
    static Consumer<InputEvent> observer(SystemSetup system, @Nullable HostLevels host) {
        Intake intake = new Intake(system);
        return host == null ? intake : intake.andThen(host::noteSent);
    }

    static Runnable refreshFrame(SystemSetup system, @Nullable HostLevels host) {
        Intake intake = new Intake(system);
        return intake.afterPolling(system, host, () -> {
            intake.state.get().keys().refresh(true);
            intake.state.get().frameActions().refresh(true);
        });
    }

    static Runnable refreshStep(SystemSetup system, @Nullable HostLevels host) {
        Intake intake = new Intake(system);
        Local<Long> stepsAtLastRefresh = system.local("steps", Long.class, () -> 0L);
        return intake.afterPolling(system, host, () -> {
            // A pause can still keep this step from its fixed stages, and the next one must then see the same edges.
            long steps = intake.time.get().steps();
            intake.state.get().stepActions().refresh(steps != stepsAtLastRefresh.get());
            stepsAtLastRefresh.set(steps);
        });
    }

    /** The views are refreshed even if the host throws, or their edges would be seen twice. */
    private Runnable afterPolling(SystemSetup system, @Nullable HostLevels host, Runnable refresh) {
        if (host == null) {
            return refresh;
        }
        External<InputEvent> external = system.external(InputEvent.class);
        Consumer<Consumer<InputEvent>> source = events -> host.poll(state.get(), events);
        return () -> {
            try {
                external.poll(source, this);
            } finally {
                refresh.run();
            }
        };
    }

    @Override
    public void accept(InputEvent event) {
        InputState input = state.get();
        if (requireNonNull(event, "The event is null.") instanceof KeyChanged change) {
            input.keys().next().set(change.key(), change.down() ? 1 : 0, true);
        } else if (event instanceof ActionChanged change && names.get().check(change.action())) {
            input.frameActions().next().set(change.action(), change.strength(), true);
            input.stepActions()
                    .next()
                    .set(change.action(), change.strength(), !time.get().isPaused());
        }
    }
}
