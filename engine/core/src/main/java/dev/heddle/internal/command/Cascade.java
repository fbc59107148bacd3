package dev.heddle.internal.command;

import dev.heddle.internal.storage.Capacity;
import java.util.Arrays;
import java.util.List;

/** The chain of names from a system or send, through the observers that it set off, to what is running now. */
public final class Cascade {
    private static final int NAMES_SHOWN = 12;

    private String[] chain = {""};
    private int depth;

    public int depth() {
        return depth;
    }

    /** Says who is running at a depth. Replay is depth first, so the names above it are still those of its causes. */
    @SuppressWarnings("ReferenceEquality") // It only spares each event the collector's write barrier.
    public void enter(int newDepth, String name) {
        if (newDepth >= chain.length) {
            chain = Arrays.copyOf(chain, Capacity.atLeast(newDepth + 1));
        }
        if (chain[newDepth] != name) {
            chain[newDepth] = name;
        }
        depth = newDepth;
    }

    public void returnTo(int oldDepth) {
        depth = oldDepth;
    }

    /** The latest observers in the chain. */
    @Override
    public String toString() {
        List<String> names = Arrays.asList(chain).subList(Math.max(1, depth + 1 - NAMES_SHOWN), depth + 1);
        return (depth > NAMES_SHOWN ? "... -> '" : "'") + String.join("' -> '", names) + "'";
    }
}
