package dev.heddle.scheduler;

/**
 * Makes a nearly full stack overflow before steps that must not stop halfway, and not in them.
 *
 * <p>A job that overflows the stack is just a job that failed. An overflow in the scheduler's own steps would be worse:
 * the caller would return while helpers still run its jobs. Java cannot be asked how much stack is left, so this uses
 * some kilobytes of it and gives them back.
 */
public final class StackRoom {
    private static final int FRAMES = 48;

    private StackRoom() {}

    public static void require() {
        require(FRAMES);
    }

    /** For a caller that is about to run code which will itself {@link #require} room, and must not fail then. */
    public static void requireTwice() {
        require(2 * FRAMES);
    }

    private static void require(int frames) {
        // The test keeps the compiler from dropping the calls.
        if (descend(frames, 1, 1, 1, 1, 1, 1) == 0) {
            throw new AssertionError("A sum of positive numbers is 0");
        }
    }

    /** The arguments are needed after the call, so each frame must have room for them. */
    private static long descend(int frames, long a, long b, long c, long d, long e, long f) {
        return frames == 0 ? 0 : descend(frames - 1, b, c, d, e, f, a + 1) + a + b + c + d + e + f;
    }
}
