/**
 * Recording commands into per-thread buffers, handing them to the driver, and replaying them in the total order.
 *
 * <p>A {@link dev.heddle.internal.command.Recorder} appends to its thread's
 * {@link dev.heddle.internal.command.CommandBuffer}. The {@link dev.heddle.internal.command.CommandExchange} passes
 * each finished stretch to the driver, whose {@link dev.heddle.internal.command.Backlog} sorts and replays them.
 */
@NullMarked
package dev.heddle.internal.command;

import org.jspecify.annotations.NullMarked;
