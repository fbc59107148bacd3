package dev.heddle.inspector;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.inspect.Inspect;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The page's changes, on their way to the inbox. Each is tried on a copy of its value when it comes, and made again
 * from the value that the frame has left, so that it overwrites no other field with a stale one. All but
 * {@link #status} is for the driver.
 */
final class Edits {
    /** @param entity null for a resource */
    private record Target(@Nullable Entity entity, Class<?> type) {
        @Nullable
        Object valueIn(World world) {
            return entity == null ? world.findResource(type).orElse(null) : world.get(entity, type);
        }
    }

    private final Inbox inbox;
    private final Map<Target, UnaryOperator<Object>> changes = new LinkedHashMap<>();
    private final List<Consumer<Commands>> commands = new ArrayList<>();
    private volatile int waiting;
    private volatile String problem = "";

    Edits(Inbox inbox) {
        this.inbox = inbox;
    }

    Map<String, Object> status() {
        return Map.of("waiting", waiting, "problem", problem);
    }

    Object set(World world, Request request) {
        Target target = request.has("entity")
                ? new Target(request.entity(), Types.find(request.text("type"), Types.componentsOf(world)))
                : new Target(
                        null,
                        Types.find(
                                request.text("type"), Inspect.resources(world).keySet()));
        Object value = target.valueIn(world);
        if (value == null) {
            throw new Refusal("That " + Types.nameOf(target.type()) + " is no longer there.");
        }
        List<Property> chain = Property.along(value.getClass(), request.text("path"));
        if (chain.isEmpty()) {
            throw new Refusal("Only a field of a record can be edited.");
        }
        Object leaf = Leaves.parse(chain.get(chain.size() - 1).type(), request.text("value"));
        UnaryOperator<Object> earlier = changes.getOrDefault(target, UnaryOperator.identity());
        UnaryOperator<Object> change = old -> withField(earlier.apply(old), chain, leaf);
        var unused = change.apply(value);
        changes.put(target, change);
        return accepted();
    }

    private static Object withField(@Nullable Object owner, List<Property> chain, Object leaf) {
        if (chain.isEmpty()) {
            return leaf;
        }
        if (!(owner instanceof Record)) {
            throw new Refusal("Only a field of a record can be edited, since a log cannot hold a change in place.");
        }
        List<Property> parts = Property.of(owner.getClass());
        Object[] values = parts.stream()
                .map(part -> part.equals(chain.get(0))
                        ? withField(part.read(owner), chain.subList(1, chain.size()), leaf)
                        : part.read(owner))
                .toArray();
        try {
            Constructor<?> canonical = owner.getClass()
                    .getDeclaredConstructor(parts.stream().map(Property::type).toArray(Class<?>[]::new));
            canonical.trySetAccessible();
            return canonical.newInstance(values);
        } catch (InvocationTargetException refused) {
            throw new Refusal(Types.nameOf(owner.getClass()) + " refuses that value: " + refused.getCause());
        } catch (ReflectiveOperationException hidden) {
            throw new Refusal(
                    "Open the package of " + Types.nameOf(owner.getClass()) + " to the module dev.heddle.inspector.");
        }
    }

    Object despawn(Entity entity) {
        commands.add(later -> later.despawn(entity));
        return accepted();
    }

    Object setEnabled(World world, String system, boolean isOn) {
        try {
            // As a command, an unknown name would stop the app.
            world.isEnabled(system);
        } catch (IllegalArgumentException unknown) {
            throw new Refusal(String.valueOf(unknown.getMessage()));
        }
        commands.add(later -> later.setEnabled(system, isOn));
        return accepted();
    }

    private Object accepted() {
        problem = "";
        waiting = changes.size() + commands.size();
        return Map.of();
    }

    /** It is for the end of a frame. The next one applies them before any system runs. */
    void submit(World world) {
        if (waiting == 0) {
            return;
        }
        List<String> problems = new ArrayList<>();
        SendResult result = inbox.submit(later -> {
            changes.forEach((target, change) -> {
                try {
                    record(later, target, target.valueIn(world), change);
                } catch (RuntimeException refused) {
                    problems.add("An edit was not made. " + refused.getMessage());
                }
            });
            commands.forEach(command -> command.accept(later));
        });
        problem = result == SendResult.ACCEPTED
                ? String.join(" ", problems)
                : "The edits have not been made, because the inbox is " + result + ".";
        // A full inbox is tried again after the next frame.
        if (result != SendResult.FULL) {
            changes.clear();
            commands.clear();
            waiting = 0;
        }
    }

    boolean areWaiting() {
        return waiting > 0;
    }

    private static void record(Commands later, Target target, @Nullable Object old, UnaryOperator<Object> change) {
        if (old == null) {
            throw new Refusal("That " + Types.nameOf(target.type()) + " is no longer there.");
        }
        if (target.entity() == null) {
            insertResource(later, target.type(), change.apply(old));
        } else {
            later.insert(target.entity(), change.apply(old));
        }
    }

    private static <T> void insertResource(Commands later, Class<T> type, Object value) {
        later.insertResource(type, type.cast(value));
    }
}
