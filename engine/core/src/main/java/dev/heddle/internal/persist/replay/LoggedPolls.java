package dev.heddle.internal.persist.replay;

import dev.heddle.SystemFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What the sources gave in one logged block, to be handed over in their place. {@link PollLogger} wrote it. */
final class LoggedPolls {
    private record Poll(long external, long count) {}

    private record Failure(String text, boolean isError) {}

    private final Map<Poll, List<Object>> values = new HashMap<>();
    private final Map<Poll, Failure> failures = new HashMap<>();
    private final Map<Integer, Long> counts = new HashMap<>();

    void addValues(long external, long count, List<Object> given) {
        values.put(new Poll(external, count), given);
    }

    void addFailure(long external, long count, String text, boolean isError) {
        failures.put(new Poll(external, count), new Failure(text, isError));
    }

    /** If not, the replay has polled less often than the recorded app did. */
    boolean areAllUsed() {
        return values.isEmpty() && failures.isEmpty();
    }

    /**
     * Acts as an external's source did in its next poll. A source may have caught what the handler threw, so only the
     * log says whether the poll ends by throwing.
     */
    <T> void replayNext(int external, Class<T> type, Consumer<T> handler) {
        Poll poll = new Poll(external, counts.merge(external, 1L, Long::sum) - 1);
        List<Object> given = values.remove(poll);
        Failure failure = failures.remove(poll);
        RuntimeException fromHandler = null;
        for (Object value : given == null ? List.of() : given) {
            T typed = type.cast(value);
            try {
                handler.accept(typed);
            } catch (SystemFailure stopped) {
                throw stopped;
            } catch (RuntimeException thrown) {
                fromHandler = thrown;
            }
        }
        if (failure == null) {
            return;
        }
        String message = "When this was recorded, the source threw " + failure.text;
        if (failure.isError) {
            throw new Error(message, fromHandler);
        }
        // The handler's own exception is the real one, if the source only let it pass.
        if (fromHandler != null
                && failure.text.startsWith(fromHandler.getClass().getName())) {
            throw fromHandler;
        }
        throw new IllegalStateException(message, fromHandler);
    }
}
