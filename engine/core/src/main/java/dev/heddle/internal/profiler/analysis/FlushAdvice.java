package dev.heddle.internal.profiler.analysis;

/** What to do about a costly flush, by what its commands are. */
final class FlushAdvice {
    /** A kind is named if at least one command in so many is of it. */
    private static final int NOTABLE = 5;

    private FlushAdvice() {}

    static boolean isMoving(StageModel stage) {
        return isNotable(stage.kinds().moves(), stage);
    }

    /** For the commands themselves. */
    static String forCommands(StageModel stage) {
        String moves = isMoving(stage)
                ? "Pass a type that comes and goes to the builder's addSparse, so that it no longer moves its entity, or change a field instead. "
                : "";
        String spawns = isNotable(stage.kinds().spawns(), stage) ? "Use spawnBatch for many entities at once. " : "";
        return moves + spawns + "Record fewer commands.";
    }

    /** For the commands and the observers that they set off. */
    static String forAll(StageModel stage) {
        return forCommands(stage)
                + (NOTABLE * stage.flush().inObservers() >= stage.flush().nanos() ? " Keep observers short." : "");
    }

    private static boolean isNotable(long count, StageModel stage) {
        return count > 0 && NOTABLE * count >= stage.figures().commands();
    }
}
