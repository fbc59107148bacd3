package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.Local;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.snapshot.frozen.Freezer;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.frozen.Unfit;
import dev.heddle.internal.snapshot.image.SystemImage;
import dev.heddle.internal.text.Words;
import java.util.Optional;
import java.util.function.Supplier;

/** The one implementation of {@link Local}. */
final class LocalState<T> implements Local<T> {
    final String name;
    final Class<T> type;
    private final Scope scope;
    private final Supplier<? extends T> initial;
    private final String description;
    private T value;

    LocalState(Scope scope, String name, Class<T> type, Supplier<? extends T> initial) {
        if (requireNonNull(type, "The type is null.").isPrimitive()) {
            throw new IllegalArgumentException(
                    type + " cannot be the type of local state. Use its box, such as Integer.class.");
        }
        this.scope = scope;
        this.name = name;
        this.type = type;
        this.initial = requireNonNull(initial, "The initial value's supplier is null.");
        description = "its local state " + Words.quote(name);
        value = checked(type, initial.get());
    }

    @Override
    public T get() {
        scope.requireRunning(description);
        return value;
    }

    @Override
    public void set(T newValue) {
        scope.requireSequential(description);
        value = checked(type, newValue);
    }

    private static <T> T checked(Class<T> type, T value) {
        return type.cast(requireNonNull(value, "Local state is null. Use an Optional."));
    }

    SystemImage.Value save(Freezer freezer) {
        try {
            return new SystemImage.Value(name, freezer.freeze(value, toString()));
        } catch (Unfit unfit) {
            throw unfit.in(toString());
        }
    }

    /** Returns what gives it a saved value, or the initial one if nothing was saved. A transient value stays. */
    Runnable prepare(Optional<SystemImage.Value> saved, Thawer thawer) {
        try {
            Object loaded = saved.isPresent() ? thawer.thaw(saved.get().frozen(), type) : checked(type, initial.get());
            return loaded == null ? () -> {} : () -> value = type.cast(loaded);
        } catch (Unfit unfit) {
            throw unfit.in(toString());
        }
    }

    @Override
    public String toString() {
        return "the local state " + Words.quote(name) + " of " + Words.quote(scope.origin().name);
    }
}
