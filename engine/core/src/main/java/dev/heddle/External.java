package dev.heddle;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A system's or observer's way of taking values from outside the app, such as from a device, a file or a host, so that
 * a {@link dev.heddle.snapshot.Recording} logs them and a {@link dev.heddle.snapshot.Replay} supplies them.
 *
 * <p>The code that reaches outside is the <em>source</em>. A replay never runs it, so it must change nothing in the
 * app. It may read the app, and it is also the place for effects that a replay should not repeat. A recording saves the
 * values by the {@link SnapshotRules}, and has a gap for one that cannot be saved.
 *
 * <p>What a source throws goes to the caller. A replay cannot make that exception again, and throws an
 * {@link IllegalStateException} with its text, or an {@link Error} for an error. So a system that needs to tell
 * failures apart catches them in the source, and gives a value that says what happened.
 *
 * <p>Reading and polling are for the thread that runs its system, and throw {@link IllegalStateException} outside the
 * system's run and in its parallel loops. Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the type of the values
 */
public interface External<T> {
    /**
     * The value that a source gives, or in a replay, the one that it gave at this point.
     *
     * @throws NullPointerException if the source gives null
     * @throws IllegalStateException in a replay whose log has no value here
     */
    T read(Supplier<? extends T> source);

    /**
     * Runs a source that gives any number of values, and hands each to a handler at once. A replay hands over those
     * that it gave at this point. A source that gives none takes no room in the log.
     *
     * @param source is called with the consumer of its values, which works only on this thread and during this call
     * @param handler may change the app. What it throws goes to the source, which may catch it and go on.
     */
    void poll(Consumer<Consumer<T>> source, Consumer<? super T> handler);

    /**
     * Tells a recording that something has come from outside in another way, which its log therefore lacks. The
     * recording lists each sentence once among its gaps. Any thread may call it at any time. It does nothing without a
     * recording, or in a source or between driving calls, since a replay runs neither.
     *
     * @param sentence what is missing, and how to avoid that
     */
    void reportGap(String sentence);
}
