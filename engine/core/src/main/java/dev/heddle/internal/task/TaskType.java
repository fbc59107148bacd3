package dev.heddle.internal.task;

import static java.util.Objects.requireNonNull;

import dev.heddle.TaskWork;
import dev.heddle.internal.types.Keys;
import java.lang.reflect.Modifier;
import java.util.concurrent.Executor;

/** One kind of background task, as the builder was told of it. */
public record TaskType(Executor executor, int maxInFlight, TaskWork<Object> work) {
    public static <R> TaskType of(Class<R> requestType, Executor executor, int maxInFlight, TaskWork<? super R> work) {
        requireNonNull(work, "The work is null.");
        if (Modifier.isAbstract(requestType.getModifiers()) && !requestType.isEnum()) {
            throw new IllegalArgumentException(Keys.nameOf(requestType)
                    + " cannot be the request of a task, which is found by its exact class. Use a record.");
        }
        return new TaskType(
                requireNonNull(executor, "The executor is null."),
                maxInFlight,
                request -> work.run(requestType.cast(request)));
    }
}
