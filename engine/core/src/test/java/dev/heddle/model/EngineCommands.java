package dev.heddle.model;

import dev.heddle.Commands;
import dev.heddle.World;
import dev.heddle.snapshot.EntityGroups;
import dev.heddle.state.States;
import java.util.List;

/** Gives a {@link Command} to the engine, in either of the two ways. */
final class EngineCommands {
    private EngineCommands() {}

    static void record(Commands commands, Command command) {
        switch (command.verb()) {
            case SPAWN -> commands.spawn(command.values());
            case DESPAWN -> commands.despawn(command.target());
            case INSERT -> commands.insert(command.target(), command.values());
            case REMOVE -> commands.remove(command.target(), command.types());
            case TRIGGER -> commands.trigger(command.signal());
            case INSERT_RESOURCE -> commands.insertResource(command.values()[0]);
            case REMOVE_RESOURCE -> commands.removeResource(command.types()[0]);
            case REQUEST_STATE -> {
                if (command.reenters()) {
                    States.reenter(commands, command.state());
                } else {
                    States.request(commands, command.state());
                }
            }
            case SPAWN_PREFAB -> commands.spawn(command.withPrefab());
            case DELAY -> {
                if (command.delayName() == null) {
                    commands.after(command.span(), later -> record(later, command.delayed()));
                } else {
                    commands.after(
                            command.span(),
                            command.owner(),
                            command.delayName(),
                            later -> record(later, command.delayed()));
                }
            }
            case CANCEL_DELAY -> commands.cancelDelay(command.owner(), command.delayName());
            case START_TASK -> commands.startTask(command.owner(), new Command.Errand(command.seed()));
            case SWITCH -> commands.setEnabled(Command.switchOf(command.seed()), command.switchesOn());
            case FAIL, CLONE -> commands.run(world -> apply(world, command));
            case SPAWN_WITH_ID -> throw new AssertionError("That takes a spawner.");
        }
    }

    static void apply(World world, Command command) {
        if (command.verb().hasTarget() && !world.isAlive(command.target())) {
            return;
        }
        switch (command.verb()) {
            case SPAWN -> world.spawn(command.values());
            case DESPAWN -> world.despawn(command.target());
            case INSERT -> world.insert(command.target(), command.values());
            case REMOVE -> world.remove(command.target(), command.types());
            case TRIGGER -> world.trigger(command.signal());
            case INSERT_RESOURCE -> world.insertResource(command.values()[0]);
            case REMOVE_RESOURCE -> world.removeResource(command.types()[0]);
            case REQUEST_STATE -> {
                if (command.reenters()) {
                    States.reenter(world, command.state());
                } else {
                    States.request(world, command.state());
                }
            }
            case SPAWN_PREFAB -> world.spawn(command.withPrefab());
            case DELAY, CANCEL_DELAY, START_TASK -> world.apply(commands -> record(commands, command));
            case SWITCH -> world.setEnabled(Command.switchOf(command.seed()), command.switchesOn());
            case CLONE -> {
                if (world.entityCount() < Command.FULL) {
                    EntityGroups.clone(world, List.of(command.target()));
                }
            }
            case FAIL -> throw new PlannedFailure();
            case SPAWN_WITH_ID -> throw new AssertionError("That takes a spawner.");
        }
    }
}
