package dev.heddle.cluster;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which inputs a world has had. It keeps the very numbers and not just the highest, since an input whose fate was
 * unknown may be sent again after later ones. Consecutive numbers share one span. It is for one thread at a time.
 */
final class Marks {
    /** @param millis when it last grew, by the wall clock */
    record Span(String sender, long first, long last, boolean wasRejected, long millis) {
        static Span of(InputId id, boolean wasRejected) {
            return new Span(id.sender(), id.number(), id.number(), wasRejected, System.currentTimeMillis());
        }
    }

    private final Map<String, NavigableMap<Long, Span>> bySender = new LinkedHashMap<>();

    @Nullable
    Span find(InputId id) {
        Map.Entry<Long, Span> below = bySender.getOrDefault(id.sender(), Collections.emptyNavigableMap())
                .floorEntry(id.number());
        return below != null && below.getValue().last() >= id.number() ? below.getValue() : null;
    }

    /** Takes a span that overlaps no other. */
    void add(Span span) {
        NavigableMap<Long, Span> spans = bySender.computeIfAbsent(span.sender(), unused -> new TreeMap<>());
        long first = span.first();
        long last = span.last();
        Span before = find(new InputId(span.sender(), first - 1));
        if (before != null && before.wasRejected() == span.wasRejected()) {
            first = before.first();
        }
        Span after = spans.get(last + 1);
        if (after != null && after.wasRejected() == span.wasRejected()) {
            spans.remove(after.first());
            last = after.last();
        }
        spans.put(first, new Span(span.sender(), first, last, span.wasRejected(), span.millis()));
    }

    /** Another world may offer a parcel again after any length of time, so its marks stay. */
    void forgetBefore(long millis) {
        bySender.values().removeIf(spans -> {
            spans.values().removeIf(span -> span.millis() < millis && !InputId.isWorld(span.sender()));
            return spans.isEmpty();
        });
    }

    List<Span> spans() {
        return bySender.values().stream()
                .flatMap(spans -> spans.values().stream())
                .toList();
    }
}
