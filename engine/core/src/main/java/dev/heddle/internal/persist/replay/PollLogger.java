package dev.heddle.internal.persist.replay;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.text.Words;
import dev.heddle.internal.world.Externals;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Logs what the sources of an app's externals give.
 *
 * <p>A poll is known by its external, and by how often that has been polled in the block. That count is the same at any
 * thread count, which the order of polls among systems is not. Only the polls that a replay will make are counted: none
 * between driving calls, and none that a source makes. All but {@link #reportGap} is for the holder of the driver lock.
 */
final class PollLogger implements Externals.Interceptor {
    private static final int MOST_SENTENCES = 1_000;
    private static final Comparator<LogBlock.Input> BY_EXTERNAL_AND_COUNT = Comparator.<LogBlock.Input, Long>comparing(
                    input -> input.numbers().get(0))
            .thenComparing(input -> input.numbers().get(1));

    private final InputRecorder recorder;
    private final WorldState state;
    private final Map<Externals.Key, Integer> places = new HashMap<>();
    private final long[] counts;
    private final List<LogBlock.Input> inputs = new ArrayList<>();
    private final Set<String> sentences = ConcurrentHashMap.newKeySet();
    private final Queue<String> newSentences = new ConcurrentLinkedQueue<>();

    /** Whether the innermost of the sources and handlers that are running is a source. */
    private boolean inSource;

    PollLogger(InputRecorder recorder, WorldState state) {
        this.recorder = recorder;
        this.state = state;
        state.externals.keys().forEach(key -> places.put(key, places.size()));
        counts = new long[places.size()];
    }

    @Override
    public <T> void poll(Externals.Key key, Class<T> type, Consumer<Consumer<T>> source, Consumer<T> handler) {
        if (inSource || !recorder.isLogging()) {
            source.accept(handler);
        } else {
            new Poll<>(key, handler).run(source);
        }
    }

    private final class Poll<T> implements Consumer<T> {
        private final String owner;
        private final Consumer<T> handler;
        private final int place;
        private final long count;
        private final List<@Nullable Object> values = new ArrayList<>();
        private long changesBefore;

        Poll(Externals.Key key, Consumer<T> handler) {
            this.handler = handler;
            owner = key.owner();
            place = requireNonNull(places.get(key));
            count = counts[place]++;
        }

        void run(Consumer<Consumer<T>> source) {
            Throwable failure = null;
            enterSource();
            try {
                source.accept(this);
            } catch (Throwable thrown) {
                failure = thrown;
                throw thrown;
            } finally {
                leaveSource();
                log(failure);
            }
        }

        /** The value is copied first, since the handler may change it. */
        @Override
        public void accept(T value) {
            leaveSource();
            try {
                recorder.freeze(() -> "a value from outside for " + Words.quote(owner), freezer -> {
                    Object frozen = freezer.freeze(value);
                    if (frozen != null) {
                        values.add(frozen);
                    }
                });
                handler.accept(value);
            } finally {
                enterSource();
            }
        }

        private void enterSource() {
            inSource = true;
            changesBefore = state.access.changes();
        }

        private void leaveSource() {
            inSource = false;
            if (state.access.changes() != changesBefore) {
                reportGap("A source of " + Words.quote(owner)
                        + " changed the world, which a replay will not. Give a value, and let the handler do that.");
            }
        }

        private void log(@Nullable Throwable failure) {
            try {
                if (!values.isEmpty()) {
                    inputs.add(InputKind.POLL.of(values, place, count));
                }
                if (failure != null) {
                    inputs.add(InputKind.POLL_THREW.of(
                            List.of(Excerpt.ofSentence(failure.toString())),
                            place,
                            count,
                            failure instanceof Error ? 1 : 0));
                }
            } catch (Throwable unlogged) {
                recorder.addUnlogged("a poll", unlogged);
            }
        }
    }

    @Override
    public void reportGap(String sentence) {
        boolean byASource = state.lock.holder() == Thread.currentThread() && inSource;
        if (!byASource && recorder.isLogging() && sentences.size() < MOST_SENTENCES && sentences.add(sentence)) {
            newSentences.add(sentence);
        }
    }

    /** Hands over what belongs to the block that is ending. */
    void endBlock(Consumer<LogBlock.Input> log, Consumer<String> gaps) {
        inputs.sort(BY_EXTERNAL_AND_COUNT);
        inputs.forEach(log);
        inputs.clear();
        Arrays.fill(counts, 0);
        for (String sentence = newSentences.poll(); sentence != null; sentence = newSentences.poll()) {
            gaps.accept(sentence);
        }
    }
}
