package dev.heddle.internal.run;

/** Collects what the threads of a context's parallel loop produce, and puts it in row order when the loop ends. */
public interface LoopOutput {
    void beginLoop(int chunks);

    /** Called on a lane's thread before it runs some items, a few thousand at most. */
    void expect(int lane, int items);

    /** Called on a lane's thread, when it has run a chunk or several adjacent ones. */
    void endPiece(int lane, int firstChunk);

    /** What a failed loop produced depends on timing, so it is dropped. */
    void endLoop(boolean succeeded);
}
