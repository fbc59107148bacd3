package dev.heddle.host.input;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.host.internal.Names;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The plugin behind {@link Keys} and {@link Actions}. It takes {@link InputEvent}s from a host, from the inbox or from
 * both, and needs no scene tree. Keys and the frame view are refreshed in {@link Stage#PRE_UPDATE}, and the step view
 * in {@link Stage#BEFORE_FIXED_STEP}.
 *
 * <p>It is an immutable description, which any thread may use: each setting returns a copy. An app takes one, and a
 * second fails {@code build()}.
 */
public final class Input implements Plugin {
    /** The name of the system that refreshes keys and the frame view, for ordering other systems against it. */
    public static final String POLL = "heddle.host.input.poll";

    private final @Nullable InputHost host;
    private final Set<String> actions;

    private Input(@Nullable InputHost host, Set<String> actions) {
        this.host = host;
        this.actions = actions;
    }

    /** Input from this host, as well as from events. */
    public static Input of(InputHost host) {
        return new Input(requireNonNull(host, "The host is null. Use Input.withoutHost() instead."), Set.of());
    }

    /** Input from events alone, as on a server. */
    public static Input withoutHost() {
        return new Input(null, Set.of());
    }

    /**
     * A copy that also declares these actions.
     *
     * @throws IllegalArgumentException if a name is blank
     */
    public Input withActions(String... names) {
        Set<String> more = new HashSet<>(actions);
        for (String name : names) {
            more.add(Names.require(name, "an action"));
        }
        return new Input(host, more);
    }

    @Override
    public void addTo(App.Builder app) {
        InputState state = InputState.empty();
        HostLevels levels = host == null ? null : new HostLevels(host, state);
        if (levels != null) {
            app.afterRestore(world -> levels.afterRestore());
        }
        app.addResource(state)
                .addResource(new ActionNames(actions))
                .snapshotRules(rules -> rules.declareTransient(ActionNames.class))
                .addObserver(InputEvent.class, "heddle.host.input.event", system -> Intake.observer(system, levels))
                .addSystem(Stage.PRE_UPDATE, POLL, system -> Intake.refreshFrame(system, levels))
                .addSystem(
                        Stage.BEFORE_FIXED_STEP,
                        "heddle.host.input.step",
                        system -> Intake.refreshStep(system, levels));
    }
}
