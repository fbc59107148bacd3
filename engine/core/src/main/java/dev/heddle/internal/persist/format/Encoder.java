package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a file's numbers, strings, lists and arrays, cut into {@link Chunks} that each go out in one write. */
final class Encoder {
    interface Item<T extends @Nullable Object> {
        void write(T item) throws IOException;
    }

    private ByteBuffer chunk = Chunks.newBuffer(Chunks.HEAD + Chunks.FIRST_PAYLOAD + Chunks.TAIL);
    private OutputStream out;
    private int checksum;

    /** The strings of the present block, with their numbers. */
    private Map<String, Integer> strings = new HashMap<>();

    /** Writes the header. */
    Encoder(Header header, OutputStream out) throws IOException {
        this.out = out;
        out.write(header.bytes());
        clear();
    }

    /** Between blocks, chooses where the next go. */
    void sendTo(OutputStream target) {
        out = target;
    }

    /** A buffer with room for some bytes or more, of which the caller must put at least one. */
    ByteBuffer room(int bytes) throws IOException {
        if (chunk.remaining() >= bytes) {
            return chunk;
        }
        int payload = chunk.limit() - Chunks.HEAD;
        if (payload == Chunks.MAX_PAYLOAD) {
            send(0);
        } else {
            int limit = Chunks.HEAD + Math.min(Chunks.MAX_PAYLOAD, 4 * payload);
            chunk = Chunks.newBuffer(limit + Chunks.TAIL).put(chunk.flip()).limit(limit);
        }
        return chunk;
    }

    void endBlock() throws IOException {
        send(Chunks.LAST);
        strings = new HashMap<>();
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is on the heap, and starts where its array does.
    private void send(int flag) throws IOException {
        int length = chunk.position() - Chunks.HEAD;
        chunk.limit(chunk.capacity()).putInt(0, length | flag);
        checksum = Chunks.checksum(checksum, chunk.array(), 0, Integer.BYTES);
        chunk.putInt(Integer.BYTES, checksum);
        checksum = Chunks.checksum(checksum, chunk.array(), Chunks.HEAD, length);
        chunk.putInt(checksum);
        out.write(chunk.array(), 0, chunk.position());
        clear();
    }

    private void clear() {
        chunk.position(Chunks.HEAD).limit(chunk.capacity() - Chunks.TAIL);
    }

    void tag(int value) throws IOException {
        room(1).put((byte) value);
    }

    void flag(boolean value) throws IOException {
        tag(value ? 1 : 0);
    }

    void longs(long... values) throws IOException {
        for (long value : values) {
            room(Long.BYTES).putLong(value);
        }
    }

    void count(int value) throws IOException {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            tag(rest | 0x80);
        }
        tag(rest);
    }

    /** By UTF-16 units, since UTF-8 has no place for a lone surrogate. */
    void string(String text) throws IOException {
        Integer known = strings.putIfAbsent(text, strings.size() + 1);
        count(known == null ? 0 : known);
        if (known == null) {
            count(text.length());
            for (int index = 0; index < text.length(); index++) {
                count(text.charAt(index));
            }
        }
    }

    <T extends @Nullable Object> void list(List<T> items, Item<T> each) throws IOException {
        count(items.size());
        for (T item : items) {
            each.write(item);
        }
    }

    /** The elements of a primitive array, without their number. */
    void elements(Object array) throws IOException {
        Primitive type = Primitive.of(array);
        for (int done = 0, length = Array.getLength(array); done < length; ) {
            ByteBuffer buffer = room(type.bytes);
            int count = Math.min(length - done, buffer.remaining() / type.bytes);
            type.put(buffer, array, done, count);
            done += count;
        }
    }

    void array(Object array) throws IOException {
        count(Array.getLength(array));
        elements(array);
    }
}
