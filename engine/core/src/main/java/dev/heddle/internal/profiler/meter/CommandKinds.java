package dev.heddle.internal.profiler.meter;

/**
 * How many of a stage's commands were of the kinds that its advice tells apart.
 *
 * @param moves inserts and removes of a type that is not sparse, which may move an entity to another table
 * @param withValues those that hold a component, resource, event or action
 */
public record CommandKinds(long spawns, long moves, long withValues) {
    public static final CommandKinds NONE = new CommandKinds(0, 0, 0);

    public CommandKinds plus(CommandKinds other) {
        return new CommandKinds(spawns + other.spawns, moves + other.moves, withValues + other.withValues);
    }
}
