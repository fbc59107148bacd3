package dev.heddle.examples.arena;

import dev.heddle.SendResult;
import dev.heddle.Sender;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One connection's way into the inbox, for its own thread alone. What the sender's quota refuses waits here, in order,
 * and is offered again. Newer steering replaces older, so at most three inputs wait: a join, a direction and an ending.
 */
final class InputQueue {
    static final int QUOTA = 4;

    private final Deque<Input> waiting = new ArrayDeque<>();
    private final Sender sender;
    private final Executor later;
    private final Runnable onFinished;
    private boolean finishing;

    /**
     * {@code later} runs a retry after a pause, on the same thread. {@code onFinished} runs when the last input is
     * sent.
     */
    InputQueue(Sender sender, Executor later, Runnable onFinished) {
        this.sender = sender;
        this.later = later;
        this.onFinished = onFinished;
    }

    void add(Input input) {
        boolean retryIsDue = !waiting.isEmpty();
        if (isSteering(input) && isSteering(waiting.peekLast())) {
            waiting.removeLast();
        }
        waiting.addLast(input);
        if (!retryIsDue) {
            offer();
        }
    }

    private static boolean isSteering(@Nullable Input input) {
        return input instanceof Input.Steer || input instanceof Input.Follow;
    }

    /** Adds the last input, after which the sender is closed. */
    void finishWith(Input ending) {
        finishing = true;
        add(ending);
    }

    private void offer() {
        while (!waiting.isEmpty()) {
            // The only other refusal is from an app that has stopped, where no retry would help.
            if (sender.send(waiting.getFirst()) == SendResult.FULL) {
                later.execute(this::offer);
                return;
            }
            waiting.removeFirst();
        }
        if (finishing) {
            sender.close();
            onFinished.run();
        }
    }
}
