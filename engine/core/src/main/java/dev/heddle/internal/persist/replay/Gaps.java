package dev.heddle.internal.persist.replay;

import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a log lacks, in bounded memory. Any thread may read it. */
final class Gaps {
    private static final int MOST_KEPT = 100;

    private final List<String> first = new ArrayList<>();
    private long more;

    /** Heddle's own refusals explain themselves, and anything else needs its class. */
    static String reasonOf(Throwable cause) {
        if (cause instanceof ValueException refusal) {
            return refusal.explain();
        }
        return cause instanceof IllegalStateException ? String.valueOf(cause.getMessage()) : cause.toString();
    }

    synchronized void add(String gap) {
        if (first.size() < MOST_KEPT) {
            first.add(gap);
        } else {
            more++;
        }
    }

    synchronized List<String> list() {
        return more == 0
                ? List.copyOf(first)
                : Stream.concat(first.stream(), Stream.of("There are " + Words.number(more) + " more."))
                        .toList();
    }
}
