package dev.heddle.internal.persist.format;

import dev.heddle.internal.schema.Types;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads what an {@link Encoder} wrote. A count only says when to stop: whatever holds the items grows as they arrive.
 */
final class Decoder {
    /** Takes at least one byte. */
    interface Item<T> {
        T read() throws IOException;
    }

    /** The longest array that every JVM can make. */
    private static final int MAX_COUNT = Integer.MAX_VALUE - 8;

    private final ChunkReader chunks;
    private final List<String> strings = new ArrayList<>();

    Decoder(ChunkReader chunks) {
        this.chunks = chunks;
    }

    ByteBuffer need(int bytes) throws IOException {
        return chunks.need(bytes);
    }

    int tag() throws IOException {
        return Byte.toUnsignedInt(need(1).get());
    }

    <T> T oneOf(List<T> choices) throws IOException {
        int index = tag();
        Damaged.require(index < choices.size(), "a type or form is of no known kind");
        return choices.get(index);
    }

    boolean flag() throws IOException {
        return Primitive.flag(need(1).get());
    }

    long number() throws IOException {
        return need(Long.BYTES).getLong();
    }

    int count() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = tag();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                Damaged.require(value <= MAX_COUNT, "a count is too large");
                return (int) value;
            }
        }
        throw Damaged.because("a count is too large");
    }

    String string() throws IOException {
        int known = count();
        if (known > 0) {
            return earlier(strings, known);
        }
        StringBuilder text = new StringBuilder();
        for (int left = count(); left > 0; left--) {
            int unit = count();
            Damaged.require(unit <= Character.MAX_VALUE, "a string has something that is no character");
            text.append((char) unit);
        }
        strings.add(text.toString());
        return strings.get(strings.size() - 1);
    }

    /** Something that was read before, by its number from 1. */
    static <T> T earlier(List<T> known, int number) throws Damaged {
        Damaged.require(number > 0 && number <= known.size(), "it refers to a string, form or value that it lacks");
        return known.get(number - 1);
    }

    <T> List<T> list(Item<T> each) throws IOException {
        return list(count(), each);
    }

    <T> List<T> list(int count, Item<T> each) throws IOException {
        List<T> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(each.read());
        }
        return Collections.unmodifiableList(items);
    }

    Object elements(Primitive type, int length) throws IOException {
        Object array = Array.newInstance(type.type, 0);
        for (int done = 0; done < length; ) {
            ByteBuffer buffer = need(type.bytes);
            int count = Math.min(length - done, buffer.remaining() / type.bytes);
            if (done + count > Array.getLength(array)) {
                array = Types.copyOf(array, (int) Math.min(length, 2L * (done + count)));
            }
            type.get(buffer, array, done, count);
            done += count;
        }
        return array;
    }

    long[] longs(int length) throws IOException {
        return (long[]) elements(Primitive.LONG, length);
    }

    boolean[] flags(int length) throws IOException {
        return (boolean[]) elements(Primitive.BOOLEAN, length);
    }
}
