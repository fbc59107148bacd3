package dev.heddle.bench.ecosystem;

/** The state that the {@link Calendar} turns. Animals breed only in summer. */
enum Season {
    SUMMER,
    WINTER;

    /** Frames are counted from 0. */
    static Season inFrame(long frame) {
        return frame % (Rules.STEPS_PER_SUMMER + Rules.STEPS_PER_WINTER) < Rules.STEPS_PER_SUMMER ? SUMMER : WINTER;
    }

    Climate climate() {
        return this == SUMMER ? Rules.SUMMER : Rules.WINTER;
    }
}
