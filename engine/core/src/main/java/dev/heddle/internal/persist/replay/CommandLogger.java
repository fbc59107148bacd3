package dev.heddle.internal.persist.replay;

import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the commands of one submitted buffer into inputs. Transient components and resources are left out. */
record CommandLogger(Freezer freezer, List<LogBlock.Input> inputs) implements CommandSink {

    /**
     * The inputs of a buffer.
     *
     * @throws ValueException if any of its commands cannot be logged
     */
    static List<LogBlock.Input> of(CommandBuffer buffer, Freezer freezer) {
        CommandLogger logger = new CommandLogger(freezer, new ArrayList<>(List.of(InputKind.SUBMIT.of())));
        buffer.showTo(logger);
        return logger.inputs;
    }

    static LogBlock.Input ofEvent(InputKind kind, Object event, Freezer freezer) {
        Object frozen = freezer.freeze(event);
        if (frozen == null) {
            throw new ValueException(
                    "the event " + event.getClass().getName() + " is transient. Give it a codec instead");
        }
        return kind.of(List.of(frozen));
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        inputs.add(InputKind.SPAWN.of(frozen(components, from, count)));
    }

    @Override
    public void despawn(long id) {
        inputs.add(InputKind.DESPAWN.of(id));
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        inputs.add(InputKind.INSERT.of(frozen(components, from, count), id));
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        inputs.add(InputKind.REMOVE.of(
                Arrays.stream(types, from, from + count)
                        .<@Nullable Object>map(type -> freezer.nameOf((Class<?>) type))
                        .toList(),
                id));
    }

    @Override
    public void insertResource(Class<?> type, Object resource) {
        Object frozen = freezer.freeze(resource);
        if (frozen != null) {
            inputs.add(InputKind.INSERT_RESOURCE.of(List.of(freezer.nameOf(type), frozen)));
        }
    }

    @Override
    public void removeResource(Class<?> type) {
        inputs.add(InputKind.REMOVE_RESOURCE.of(List.of(freezer.nameOf(type))));
    }

    @Override
    public void trigger(Object event) {
        inputs.add(ofEvent(InputKind.TRIGGER, event, freezer));
    }

    @Override
    public void run(Consumer<World> action) {
        // A record is all in its fields, so it can be made again. A lambda may have captured anything.
        String type = action.getClass().getName();
        Object frozen = action instanceof Record && freezer.rules().declared().containsKey(type)
                ? freezer.freeze(action)
                : null;
        if (frozen == null) {
            throw new ValueException(
                    "the command run is code. Send an event for an observer, or make the action a record that the snapshot rules declare");
        }
        inputs.add(InputKind.RUN.of(List.of(frozen)));
    }

    @Override
    public void closeApp() {
        inputs.add(InputKind.CLOSE_APP.of());
    }

    private List<@Nullable Object> frozen(Object[] components, int from, int count) {
        return Arrays.stream(components, from, from + count)
                .<@Nullable Object>map(freezer::freeze)
                .filter(Objects::nonNull)
                .toList();
    }
}
