package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.External;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.Externals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The one implementation of {@link External}. */
final class ExternalHandle<T> implements External<T> {
    private final RunContext context;
    private final Externals externals;
    private final Externals.Key key;
    private final Class<T> type;
    private final String description;

    ExternalHandle(RunContext context, Externals externals, Class<T> type) {
        if (requireNonNull(type, "The type is null.").isPrimitive()) {
            throw new IllegalArgumentException(
                    type + " cannot be the type of an External. Use its box, such as Integer.class.");
        }
        this.context = context;
        this.externals = externals;
        this.type = type;
        key = externals.add(context.name());
        description = "its External of " + Keys.nameOf(type);
    }

    @Override
    public T read(Supplier<? extends T> source) {
        requireNonNull(source, "The source is null.");
        List<T> given = new ArrayList<>(1);
        poll(values -> values.accept(source.get()), given::add);
        if (given.isEmpty()) {
            throw new IllegalStateException(context.subject() + " reads " + description
                    + " where the log has no value. See the replay's gaps, and use the program that was recorded.");
        }
        return given.get(0);
    }

    @Override
    public void poll(Consumer<Consumer<T>> source, Consumer<? super T> handler) {
        requireNonNull(source, "The source is null.");
        requireNonNull(handler, "The handler is null.");
        context.requireSequential(description);
        Externals.Interceptor interceptor = externals.interceptor;
        if (interceptor == Externals.Interceptor.NONE) {
            // Hosts poll in each frame, so an app that is neither recorded nor replayed is spared the two lambdas.
            run(source, handler);
        } else {
            interceptor.poll(key, type, values -> run(source, values), handler::accept);
        }
    }

    private void run(Consumer<Consumer<T>> source, Consumer<? super T> values) {
        Intake intake = new Intake(values);
        try {
            source.accept(intake);
        } finally {
            intake.open = false;
        }
    }

    /** Refuses a value that a replay could not hand over at the same point. */
    private final class Intake implements Consumer<T> {
        private final Consumer<? super T> values;
        boolean open = true;

        Intake(Consumer<? super T> values) {
            this.values = values;
        }

        @Override
        public void accept(T value) {
            context.requireSequential(description);
            if (!open) {
                throw new IllegalStateException(context.subject() + " gives a value to " + description
                        + " after the source has returned. Keep the value for the next poll.");
            }
            values.accept(type.cast(requireNonNull(value, "A source gave null. Use an Optional.")));
        }
    }

    @Override
    public void reportGap(String sentence) {
        externals.interceptor.reportGap(requireNonNull(sentence, "The sentence is null."));
    }
}
