package dev.heddle.internal.command;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.schema.ComponentList;
import dev.heddle.internal.schema.TypeKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Turns what a function records into {@link HeldCommand}s, for one thread at a time. It is used again only after a call
 * that has returned.
 */
public final class CommandHolder implements CommandSink {
    private final CommandBuffer buffer = new CommandBuffer();
    private final ThreadRecorder recorder = new ThreadRecorder(
            () -> new IllegalStateException(
                    "The commands of a delay, or of World.apply, work only inside its function, on the thread that called it."));
    private final List<HeldCommand> held = new ArrayList<>();

    public List<HeldCommand> hold(Consumer<Commands> recording) {
        requireNonNull(recording, "The recording function is null.");
        recorder.lendToThisThread(buffer);
        try {
            recording.accept(recorder);
        } finally {
            recorder.takeBack();
        }
        buffer.showTo(this);
        buffer.clear();
        List<HeldCommand> commands = held.size() == 1 ? List.of(held.get(0)) : List.copyOf(held);
        held.clear();
        return commands;
    }

    private static ComponentList listOf(Object[] components, int from, int count) {
        return new ComponentList(List.of(Arrays.copyOfRange(components, from, from + count)));
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        held.add(new HeldCommand.Spawn(listOf(components, from, count)));
    }

    @Override
    public void despawn(long id) {
        held.add(new HeldCommand.Despawn(Entity.fromBits(id)));
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        held.add(new HeldCommand.Insert(Entity.fromBits(id), listOf(components, from, count)));
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        TypeKey[] keys = new TypeKey[count];
        Arrays.setAll(keys, index -> new TypeKey((Class<?>) types[from + index]));
        held.add(new HeldCommand.Remove(Entity.fromBits(id), List.of(keys)));
    }

    @Override
    public void insertResource(Class<?> type, Object resource) {
        held.add(new HeldCommand.InsertResource(new TypeKey(type), resource));
    }

    @Override
    public void removeResource(Class<?> type) {
        held.add(new HeldCommand.RemoveResource(new TypeKey(type)));
    }

    @Override
    public void trigger(Object event) {
        held.add(new HeldCommand.Trigger(event));
    }

    @Override
    public void run(Consumer<World> action) {
        held.add(new HeldCommand.Run(action));
    }

    @Override
    public void closeApp() {
        held.add(new HeldCommand.CloseApp());
    }
}
