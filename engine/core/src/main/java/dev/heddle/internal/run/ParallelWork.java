package dev.heddle.internal.run;

import dev.heddle.internal.storage.ComponentType;

/** The numbered items of a parallel loop, such as the rows of a query. */
public interface ParallelWork {
    /** Whether the loop writes a type, which no thread may then read on any row but its own. */
    boolean writes(ComponentType type);

    /** Runs the items from {@code from} up to but excluding {@code to}, and returns how many of them it visited. */
    int visit(int from, int to);

    /** Whether its body is given rows, through which it can record and write. */
    default boolean hasRows() {
        return true;
    }
}
