package dev.heddle.bench.jmh.loops;

/** Walkers on one engine, and the check of a sample of them against the same steps on no engine. */
public abstract class LargeBodyState extends FrameState {
    public static final int ENTITIES = 100_000;

    /** It divides the last index, so the sample has both ends. */
    private static final int SAMPLE_SPACING = 813;

    /** The state of the walker that was spawned at this index. */
    abstract Walker.Progress progressOf(int index);

    @Override
    void checkAfter(long frames) {
        for (int index = 0; index < ENTITIES; index += SAMPLE_SPACING) {
            Walker plain = Walker.numbered(index);
            for (long frame = 0; frame < frames; frame++) {
                Walking.step(plain.place(), plain.pace(), plain.waypoint(), plain.stamina(), plain.build());
            }
            Walker.Progress actual = progressOf(index);
            if (!actual.equals(plain.progress())) {
                throw new AssertionError(
                        "After " + frames + " frames walker " + index + " has " + actual + ", not " + plain.progress());
            }
        }
    }
}
