package dev.heddle.internal.frame;

import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.world.WorldState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What needs an app to stand still between two frames: snapshots, and attaching a {@link Tap}. */
public final class BetweenFrames {
    private final Engine engine;
    private final WorldState state;
    private final AppImages images;

    /** Whether a server loop, which holds the claim, is running the user's code. */
    private boolean lentByLoop;

    BetweenFrames(Engine engine, WorldState state, AppImages images) {
        this.engine = engine;
        this.state = state;
        this.images = images;
    }

    /** Runs code for a loop that holds the claim, with direct access and with the use of the methods here. */
    void lend(Runnable code) {
        lentByLoop = true;
        try {
            state.applier.run(world -> code.run());
        } finally {
            lentByLoop = false;
        }
    }

    public Taken take() {
        return claimed("Taking a snapshot", this::takeClaimed);
    }

    /** For a tap, when it is told that a frame or the app has ended, or of a restore. */
    public Taken takeClaimed() {
        state.failures.requireNone("is in the middle of a frame, of which no snapshot can be taken");
        return state.withoutAccess(() -> images.take(engine.hasStarted()));
    }

    /** Returns what was not loaded as it was saved. */
    public List<String> restore(Taken taken) {
        return claimed("Restoring a snapshot", () -> restoreClaimed(taken));
    }

    private List<String> restoreClaimed(Taken taken) {
        requireOpen("restored into it");
        engine.finishSettling();
        engine.tap().restoreBegins();
        return state.withoutAccess(() -> {
            List<String> differences = images.restore(taken);
            engine.goOnFrom(taken.image());
            return differences;
        });
    }

    /** Attaches a tap, which is made while the claim is held. */
    public <T extends Tap> T attach(String action, Supplier<T> maker) {
        return claimed(action, () -> {
            requireOpen("recorded or replayed");
            if (!engine.tap().hasEnded()) {
                throw new IllegalStateException("The app is already being recorded or replayed. Close that first.");
            }
            T tap = maker.get();
            engine.setTap(tap);
            return tap;
        });
    }

    /** Makes objects of the types that the app declares. */
    public Thawer newThawer() {
        return images.newThawer(Map.of());
    }

    private void requireOpen(String what) {
        if (engine.isClosed()) {
            throw new IllegalStateException("The app is closed, so nothing can be " + what + ". Build another.");
        }
    }

    private <T> T claimed(String action, Supplier<T> work) {
        return tryClaimed(work).orElseThrow(() -> refusal(action));
    }

    /** Runs work with the claim held, unless the app is in use or in a frame. */
    public void runIfPossible(Runnable work) {
        var unused = tryClaimed(() -> {
            work.run();
            return true;
        });
    }

    private <T> Optional<T> tryClaimed(Supplier<T> work) {
        boolean lent = state.claim.holder() == Thread.currentThread() && lentByLoop && state.isAtRest();
        if (!lent && !state.claim.tryTake()) {
            return Optional.empty();
        }
        try {
            return engine.isFrameOpen() ? Optional.empty() : Optional.of(work.get());
        } finally {
            if (!lent) {
                engine.release();
            }
        }
    }

    private static IllegalStateException refusal(String action) {
        return new IllegalStateException(
                action
                        + " works only between frames, while nothing else uses the app: not in a system, observer, call or loop. With a ServerLoop, use its afterEachFrame.");
    }
}
