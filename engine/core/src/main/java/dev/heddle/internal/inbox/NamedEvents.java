package dev.heddle.internal.inbox;

import dev.heddle.EventDecoder;
import dev.heddle.SendResult;
import dev.heddle.internal.text.Excerpt;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.types.Keys;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The decoders of named events. It is immutable but for its warnings' counters, so any thread may use it. */
final class NamedEvents {
    private record Named(EventDecoder decoder, Warning badPayload) {}

    private final Map<String, Named> byName = new TreeMap<>();
    private final Warning unknownName = new Warning();

    NamedEvents(List<Map.Entry<String, EventDecoder>> decoders) {
        for (Map.Entry<String, EventDecoder> entry : decoders) {
            if (byName.put(entry.getKey(), new Named(entry.getValue(), new Warning())) != null) {
                throw new IllegalStateException("The named event '" + entry.getKey()
                        + "' is a duplicate: it has two decoders. Rename or remove one.");
            }
        }
    }

    /** Decodes a payload, and passes the event on unless there is a reason to refuse it. */
    SendResult decode(String name, @Nullable Object payload, Function<Object, SendResult> send) {
        Named named = byName.get(name);
        if (named == null) {
            unknownName.log(() -> "No event is named " + Excerpt.ofName(name) + ". The registered names are "
                    + byName.keySet() + ".");
            return SendResult.UNKNOWN_NAME;
        }
        Object event;
        try {
            event = named.decoder.decode(payload);
            if (event != null) {
                Keys.requireEvent(event);
            }
        } catch (Exception refusal) {
            if (refusal instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return refuse(name, named, refusal.toString());
        }
        return event == null ? refuse(name, named, "it returned null") : send.apply(event);
    }

    private static SendResult refuse(String name, Named named, String reason) {
        named.badPayload.log(() -> "The decoder of '" + name + "' refused a payload: " + Excerpt.ofName(reason));
        return SendResult.BAD_PAYLOAD;
    }
}
