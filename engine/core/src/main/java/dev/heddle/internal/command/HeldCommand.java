package dev.heddle.internal.command;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.schema.ComponentList;
import dev.heddle.internal.schema.TypeKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One command as a value, which a delay can keep and a snapshot can hold. A part is null if it was loaded, and its type
 * is transient or discarded; the command then does nothing. Files hold these records by their names and those of their
 * fields.
 */
public sealed interface HeldCommand {
    void replay(CommandSink sink);

    /** The entity that it is aimed at, if any. */
    default @Nullable Entity target() {
        return null;
    }

    /** The one entity that any of the commands are aimed at, or null if there is none or there are several. */
    static @Nullable Entity onlyTargetOf(List<HeldCommand> commands) {
        Entity only = null;
        for (HeldCommand command : commands) {
            Entity target = command.target();
            if (only != null && target != null && !only.equals(target)) {
                return null;
            }
            only = target != null ? target : only;
        }
        return only;
    }

    record Spawn(ComponentList values) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            sink.spawn(values.components().toArray(), 0, values.components().size());
        }
    }

    record Despawn(Entity target) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            sink.despawn(target.bits());
        }
    }

    record Insert(Entity target, ComponentList values) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            sink.insert(
                    target.bits(),
                    values.components().toArray(),
                    0,
                    values.components().size());
        }
    }

    record Remove(Entity target, List<TypeKey> keys) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            Object[] types = new Object[keys.size()];
            Arrays.setAll(types, index -> keys.get(index).type);
            sink.remove(target.bits(), types, 0, types.length);
        }
    }

    record InsertResource(@Nullable TypeKey key, @Nullable Object resource) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            if (key != null && resource != null) {
                sink.insertResource(key.type, resource);
            }
        }
    }

    record RemoveResource(@Nullable TypeKey key) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            if (key != null) {
                sink.removeResource(key.type);
            }
        }
    }

    record Trigger(@Nullable Object event) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            if (event != null) {
                sink.trigger(event);
            }
        }
    }

    record Run(@Nullable Consumer<World> action) implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            if (action != null) {
                sink.run(action);
            }
        }
    }

    record CloseApp() implements HeldCommand {
        @Override
        public void replay(CommandSink sink) {
            sink.closeApp();
        }
    }
}
