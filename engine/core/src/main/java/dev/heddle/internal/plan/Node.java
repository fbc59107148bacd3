package dev.heddle.internal.plan;

/** A system in a plan. An exclusive one runs on the driver too. */
public record Node(String name, int position, boolean isExclusive, boolean needsDriver) {
    /** Where it must run, between two pieces of text, or nothing if it may run anywhere. */
    public String note(String before, String after) {
        return isExclusive ? before + "exclusive" + after : needsDriver ? before + "on the driver" + after : "";
    }
}
