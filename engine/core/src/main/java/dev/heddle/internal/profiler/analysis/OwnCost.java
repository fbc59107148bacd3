package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.CommandKinds;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.profiler.meter.Usage;
import dev.heddle.profile.Figures;

/**
 * What a system or observer has used by itself, and what is known of it.
 *
 * @param kinds those of the commands of its whole stage
 */
public record OwnCost(Figures figures, boolean isObserver, Usage usage, Subject.Traits traits, CommandKinds kinds) {}
