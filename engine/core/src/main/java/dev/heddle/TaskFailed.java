package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * The event that a background task has thrown, or could not be run. The failure is also logged as a warning, with its
 * stack trace. Any thread may hold one. It may gain components, so do not match it with a record pattern.
 *
 * @param owner the entity that the task belonged to, or null
 * @param request what it was started with
 * @param reason the exception as text, which is how a recording can hold it
 */
public record TaskFailed(@Nullable Entity owner, Object request, String reason) {}
