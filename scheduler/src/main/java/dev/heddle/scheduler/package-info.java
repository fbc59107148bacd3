/**
 * Runs work on a driver thread and helpers borrowed from a {@code ForkJoinPool}.
 *
 * <p>{@link dev.heddle.scheduler.JobGraph} says what may overlap, {@link dev.heddle.scheduler.GraphRunner} runs a
 * graph, {@link dev.heddle.scheduler.ParallelLoop} splits one job's work, and {@link dev.heddle.scheduler.WorkerGroup}
 * is the threads that both share.
 */
@NullMarked
package dev.heddle.scheduler;

import org.jspecify.annotations.NullMarked;
