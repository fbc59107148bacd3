package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * The slow part of a background task. It runs on the task's executor, so it must not use the world or a handle.
 *
 * @param <R> the type of the request
 */
@FunctionalInterface
public interface TaskWork<R> {
    /**
     * Does the work. Its thread is interrupted if the task is cancelled. After a restore it may run again for the same
     * request.
     *
     * @return the event that observers get in the next drain of the inbox, or null for none
     * @throws Exception to fail the task, which observers hear of as {@link TaskFailed}
     */
    @Nullable
    Object run(R request) throws Exception;
}
