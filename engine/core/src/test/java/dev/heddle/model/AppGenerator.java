package dev.heddle.model;

import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Cause;
import dev.heddle.model.AppSpec.Frame;
import dev.heddle.model.AppSpec.ObserverSpec;
import dev.heddle.model.AppSpec.OnFailure;
import dev.heddle.model.AppSpec.Route;
import dev.heddle.model.AppSpec.Send;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.Command.Verb;
import dev.heddle.state.States;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Makes small random apps that keep to the rules, so that they fail only where they mean to. */
final class AppGenerator {
    private final Dice dice;
    private final OnFailure onFailure;
    private final CommandGenerator commands;
    private final BodyGenerator bodies;

    AppGenerator(long seed) {
        dice = new Dice(seed);
        onFailure = dice.pick(List.of(OnFailure.values()));
        commands = new CommandGenerator(dice, onFailure != OnFailure.STOP);
        bodies = new BodyGenerator(dice, commands, onFailure != OnFailure.STOP);
    }

    AppSpec app() {
        List<Frame> frames = dice.some(3, 6, index -> frame());
        Set<Kind> sparse = dice.oneIn(2)
                ? Set.of()
                : EnumSet.copyOf(dice.someOf(Dice.except(List.of(Kind.values()), List.of(Kind.DISABLED)), 1, 4));
        return new AppSpec(
                onFailure, sparse, population(), systems(), observers(), frames, dice.between(0, frames.size() - 1));
    }

    /** Now and then one table is large enough for several blocks of change ticks, and for chunks of several rows. */
    private List<Command> population() {
        List<Command> spawns =
                new ArrayList<>(dice.some(0, 16, index -> spawn(dice.someOf(commands.insertable(), 0, 6), index)));
        if (dice.oneIn(50)) {
            List<Kind> kinds = dice.someOf(Kind.PLAIN, 2, 5);
            spawns.addAll(dice.some(250, 600, index -> spawn(kinds, index)));
        }
        return spawns;
    }

    /** The seed is such that a parent is mostly an entity which has been spawned already. */
    private Command spawn(List<Kind> kinds, int index) {
        return new Command(Verb.SPAWN, null, kinds, dice.between(0, 99) * Kind.GUESSED_SLOTS + dice.between(0, index));
    }

    /** A frame has from no step to three. */
    private Frame frame() {
        List<Send> sends = dice.some(
                0,
                3,
                index -> new Send(dice.pick(List.of(Route.values())), dice.some(1, 3, each -> commands.command())));
        return new Frame(sends, Duration.ofMillis(dice.between(0, dice.oneIn(2) ? 5 : 25)));
    }

    /** Constraints follow the order in which systems are made, so there is no cycle. They are registered in another. */
    private List<SystemSpec> systems() {
        // Half of the systems share a stage, so that they have others to conflict with.
        Stage busiest = dice.oneIn(3) ? Stage.FIXED_UPDATE : Stage.UPDATE;
        List<SystemSpec> unordered = dice.some(1, 10, index -> {
            Stage stage = dice.oneIn(2) ? busiest : stage();
            List<String> sets = dice.oneIn(2) ? List.of(stage + " set " + dice.between(0, 1)) : List.of();
            return new SystemSpec(
                    "system " + index, stage, dice.oneIn(6), sets, List.of(), List.of(), bodies.body(dice.oneIn(4)));
        });
        List<SystemSpec> systems = new ArrayList<>();
        for (int index = 0; index < unordered.size(); index++) {
            SystemSpec system = unordered.get(index);
            List<String> before =
                    namesWithin(unordered.subList(index + 1, unordered.size()), unordered, system.stage());
            List<String> after = namesWithin(unordered.subList(0, index), unordered, system.stage());
            systems.add(new SystemSpec(
                    system.name(), system.stage(), system.once(), system.sets(), before, after, system.body()));
        }
        return dice.someOf(systems, systems.size(), systems.size());
    }

    private Stage stage() {
        Enum<?> state = dice.pick(StateTypes.ALL);
        Enum<?> next = dice.pick(List.of(state.getDeclaringClass().getEnumConstants()));
        return dice.pick(List.of(
                Stage.STARTUP,
                Stage.PRE_UPDATE,
                Stage.FIXED_UPDATE,
                Stage.AFTER_FIXED_STEP,
                Stage.UPDATE,
                States.onEnter(state),
                States.onExit(state),
                StateTypes.transition(state, next)));
    }

    /** A few names of systems and sets that lie wholly within a part of the systems. */
    private List<String> namesWithin(List<SystemSpec> part, List<SystemSpec> all, Stage stage) {
        List<String> names = new ArrayList<>();
        for (SystemSpec system : part) {
            if (system.stage().equals(stage) && dice.oneIn(8)) {
                List<String> named = system.sets().isEmpty() || dice.oneIn(3) ? List.of(system.name()) : system.sets();
                if (all.stream().filter(other -> other.answersTo(named)).allMatch(part::contains)) {
                    names.addAll(named);
                }
            }
        }
        return names;
    }

    private List<ObserverSpec> observers() {
        return dice.some(
                0,
                4,
                index -> new ObserverSpec(
                        "observer " + index,
                        dice.pick(List.of(Cause.values())),
                        dice.pick(dice.oneIn(4) ? Kind.RELATIONS : Kind.PLAIN),
                        bodies.body(false)));
    }
}
