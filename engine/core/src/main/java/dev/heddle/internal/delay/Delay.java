package dev.heddle.internal.delay;

import dev.heddle.Entity;
import dev.heddle.internal.command.HeldCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One delay that waits. Those that are due at the same time come in the order in which they were set. */
final class Delay implements Comparable<Delay> {
    final long due;
    final long number;
    final boolean isFixed;
    final @Nullable Entity owner;
    final @Nullable String name;
    final List<HeldCommand> commands;

    // The owner's other delays.
    @Nullable
    Delay earlier;

    @Nullable
    Delay later;

    Delay(long number, SavedDelay setting) {
        this.number = number;
        due = setting.nanos();
        isFixed = setting.isFixed();
        owner = setting.owner();
        name = setting.name();
        commands = setting.commands();
    }

    /** Its time is counted from a moment on its clock. */
    SavedDelay save(long from) {
        return new SavedDelay(Math.max(0, due - from), isFixed, owner, name, commands);
    }

    @Override
    public int compareTo(Delay other) {
        return due != other.due ? Long.compare(due, other.due) : Long.compare(number, other.number);
    }
}
