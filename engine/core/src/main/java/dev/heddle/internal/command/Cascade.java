package dev.heddle.internal.command;

import java.util.ArrayList;
import java.util.List;

/** The chain of names from a system or send, through the observers that it set off, to what is running now. */
public final class Cascade {
    private static final int NAMES_SHOWN = 12;

    private final List<String> chain = new ArrayList<>();
    private int depth;

    public int depth() {
        return depth;
    }

    /** Says who is running at a depth. Replay is depth first, so the names above it are still those of its causes. */
    public void enter(int newDepth, String name) {
        while (chain.size() <= newDepth) {
            chain.add(name);
        }
        chain.set(newDepth, name);
        depth = newDepth;
    }

    public void returnTo(int oldDepth) {
        depth = oldDepth;
    }

    /** The latest observers in the chain. */
    @Override
    public String toString() {
        List<String> names = chain.subList(Math.max(1, depth + 1 - NAMES_SHOWN), depth + 1);
        return (depth > NAMES_SHOWN ? "... -> '" : "'") + String.join("' -> '", names) + "'";
    }
}
