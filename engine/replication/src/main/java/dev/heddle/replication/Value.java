package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A component or an event as it was in one tick. All clients that get it share this object, and any thread may use it.
 */
public final class Value {
    /** Its type's number among the schema's components, or among its events. */
    final int type;

    final byte[] bytes;
    final long tick;
    private final Object record;
    private @Nullable Function<Object, ?> encoder;
    private @Nullable Object encoded;

    Value(int type, Object record, byte[] bytes, long tick) {
        this.type = type;
        this.record = record;
        this.bytes = bytes;
        this.tick = tick;
    }

    /** The record, which is not quantised. */
    public Object get() {
        return record;
    }

    /** What an encoder of your own makes of the record. Pass the same object for all clients, and it runs only once. */
    @SuppressWarnings("unchecked") // That encoder has made it.
    public synchronized <E> E encodedBy(Function<Object, E> own) {
        if (encoder != requireNonNull(own, "The encoder is null.")) {
            encoded = requireNonNull(own.apply(record), "The encoder gave null.");
            encoder = own;
        }
        return (E) requireNonNull(encoded);
    }

    int size() {
        return ByteWriter.sizeOf(bytes.length) + bytes.length;
    }

    @Override
    public String toString() {
        return record.toString();
    }
}
