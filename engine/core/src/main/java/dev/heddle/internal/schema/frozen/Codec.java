package dev.heddle.internal.schema.frozen;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.Supplier;

/** How one type is saved as another. */
record Codec<T, S>(
        Class<T> type, Class<S> savedAs, Function<? super T, ? extends S> save, Function<? super S, ? extends T> load) {
    Form form() {
        return new Form(Form.Kind.CODED, type.getName());
    }

    Object standInFor(Object value) {
        return checked(() -> save.apply(type.cast(value)));
    }

    Object valueOf(Object standIn) {
        return checked(() -> load.apply(savedAs.cast(standIn)));
    }

    private Object checked(Supplier<Object> function) {
        return ValueException.blaming(
                () -> "the codec of " + type.getName(), () -> requireNonNull(function.get(), "It returned null."));
    }
}
