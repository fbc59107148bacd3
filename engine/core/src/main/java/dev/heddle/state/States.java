package dev.heddle.state;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Condition;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.Plugin;

/**
 * States, each type of them an enum. The present state is the resource of that enum, which systems read but change only
 * by a request: inserting the resource directly skips the stages below.
 *
 * <p>Requests take effect in the next {@link Stage#STATE_TRANSITION}. There the value changes, and then the exit,
 * transition and enter stages run, each with its own flush. If several types change, all exits run, then all
 * transitions, then all enters. The initial state is entered in the first frame, or in the first after the restore of a
 * snapshot that lacks its type. Any thread may call the methods that take neither a world nor commands. The others
 * work, and throw, as that argument does.
 */
public final class States {
    /** The name of the system that applies requests, for ordering other systems of its stage against it. */
    public static final String TRANSITIONS = "heddle.state.transitions";

    private static final String TRANSITION_PREFIX = "transition(";

    private States() {}

    /** The plugin for one type of state. A second one for that type fails {@code build()}. */
    public static <S extends Enum<S>> Plugin startingIn(S initial) {
        Class<S> type = initial.getDeclaringClass();
        return app -> {
            app.addPlugin(Transitions.PLUGIN).addResource(type, initial).forbidWrites(type);
            for (S state : type.getEnumConstants()) {
                app.addStageOnDemand(onEnter(state)).addStageOnDemand(onExit(state));
            }
            // A stage for each pair of constants would be too many to list.
            String transitions = TRANSITION_PREFIX + type.getName() + ".";
            app.addStagesOnDemand(stage -> stage.name().startsWith(transitions));
            app.afterRestore(world -> world.resource(Requests.class)
                    .keepAfterRestore(world.findResource(type).orElse(initial)));
            app.addOnce(Stage.STARTUP, "heddle.state.start " + type.getName(), system -> {
                WriteResource<Requests> requests = system.writeResource(Requests.class);
                return () -> {
                    requests.get().register(initial);
                    return true;
                };
            });
        };
    }

    /** The stage that runs when a state is entered. */
    public static Stage onEnter(Enum<?> state) {
        return Stage.named("enter(" + nameOf(state) + ")");
    }

    /** The stage that runs when a state is exited. The resource already has the next state. */
    public static Stage onExit(Enum<?> state) {
        return Stage.named("exit(" + nameOf(state) + ")");
    }

    /** The stage that runs between exiting one state and entering another. */
    public static <S extends Enum<S>> Stage onTransition(S from, S to) {
        return transition(from, to);
    }

    static Stage transition(Enum<?> from, Enum<?> to) {
        return Stage.named(TRANSITION_PREFIX + nameOf(from) + " to " + to.name() + ")");
    }

    private static String nameOf(Enum<?> state) {
        return state.getDeclaringClass().getName() + "." + state.name();
    }

    /**
     * Holds from the start of a state's enter stage until the next state is set. So it holds for no state of a type
     * before the first transition, or in the exit and transition stages; there, read the resource. It throws if no
     * plugin was added for that type of state.
     */
    public static Condition in(Enum<?> state) {
        Class<?> type = state.getDeclaringClass();
        return system -> {
            ReadResource<?> present = system.readResource(type);
            ReadResource<Requests> requests = system.readResource(Requests.class);
            return () -> present.find().orElseThrow(() -> Requests.noPluginFor(type)) == state
                    && requests.find().map(found -> found.hasEntered(type)).orElse(true);
        };
    }

    /**
     * Asks for a state. A later request for the same type replaces this one, and asking for the present state changes
     * nothing.
     *
     * @throws IllegalStateException if no plugin was added for that type of state
     */
    public static void request(World world, Enum<?> next) {
        requestFor(next, false).accept(world);
    }

    /** Records {@link #request(World, Enum)} as a command. Without the plugin, the command fails when it is applied. */
    public static void request(Commands commands, Enum<?> next) {
        commands.run(requestFor(next, false));
    }

    /** Like {@link #request(World, Enum)}, but if the app is in that state, it exits it and enters it again. */
    public static void reenter(World world, Enum<?> next) {
        requestFor(next, true).accept(world);
    }

    /** Records {@link #reenter(World, Enum)} as a command. Without the plugin, the command fails when it is applied. */
    public static void reenter(Commands commands, Enum<?> next) {
        commands.run(requestFor(next, true));
    }

    private static Requests.Request requestFor(Enum<?> next, boolean reenters) {
        return new Requests.Request(requireNonNull(next, "The state is null."), reenters);
    }
}
