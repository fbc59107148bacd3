package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.Local;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.text.Words;
import java.util.function.Supplier;

/** The one implementation of {@link Local}. */
public final class LocalState<T> implements Local<T> {
    public final String name;
    public final Class<T> type;
    private final RunContext context;
    private final Supplier<? extends T> initial;
    private final String description;
    private T value;

    LocalState(RunContext context, String name, Class<T> type, Supplier<? extends T> initial) {
        if (requireNonNull(type, "The type is null.").isPrimitive()) {
            throw new IllegalArgumentException(
                    type + " cannot be the type of local state. Use its box, such as Integer.class.");
        }
        this.context = context;
        this.name = name;
        this.type = type;
        this.initial = requireNonNull(initial, "The initial value's supplier is null.");
        description = "its local state " + Words.quote(name);
        value = checked(type, initial.get());
    }

    @Override
    public T get() {
        context.requireRunning(description);
        return value;
    }

    @Override
    public void set(T newValue) {
        context.requireSequential(description);
        value = checked(type, newValue);
    }

    private static <T> T checked(Class<T> type, T value) {
        return type.cast(requireNonNull(value, "Local state is null. Use an Optional."));
    }

    /** Like {@link #get}, between runs. */
    public T value() {
        return value;
    }

    public T newInitialValue() {
        return checked(type, initial.get());
    }

    public void restore(Object saved) {
        value = type.cast(saved);
    }

    @Override
    public String toString() {
        return "the local state " + Words.quote(name) + " of " + Words.quote(context.name());
    }
}
