package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the numbers, strings, lists and arrays of one block. */
final class Encoder {
    interface Item<T extends @Nullable Object> {
        void write(T item) throws IOException;
    }

    private final ChunkWriter chunks;
    private final Map<String, Integer> strings = new HashMap<>();

    Encoder(ChunkWriter chunks) {
        this.chunks = chunks;
    }

    ByteBuffer room(int bytes) throws IOException {
        return chunks.room(bytes);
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
