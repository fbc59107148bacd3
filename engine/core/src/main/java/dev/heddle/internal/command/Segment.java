package dev.heddle.internal.command;

/** A stretch of one buffer that one run recorded without a break. Its buffer reuses it after release. */
final class Segment {
    private static final Origin NOBODY = new Origin("");

    final CommandBuffer buffer;
    Origin origin = NOBODY;
    long run;
    int start;
    int end;

    /** The first command that has not been replayed. */
    int next;

    /** How many observers lie between these commands and the system or send that set them off. */
    int depth;

    private long key;

    Segment(CommandBuffer buffer) {
        this.buffer = buffer;
    }

    void describe(Origin origin, long run, int sequence, int start, int end) {
        this.origin = origin;
        this.run = run;
        this.start = start;
        this.end = end;
        next = start;

        key = (long) origin.position << Integer.SIZE | sequence;
    }

    long key() {
        return key;
    }
}
