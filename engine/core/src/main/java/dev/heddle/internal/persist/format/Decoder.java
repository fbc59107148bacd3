package dev.heddle.internal.persist.format;

import dev.heddle.internal.schema.Types;
import dev.heddle.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads what an {@link Encoder} wrote, from {@link Chunks} that it has verified, and never beyond the chunk that is
 * needed. A count only says when to stop: whatever holds the items grows as they arrive.
 */
final class Decoder {
    /** Takes at least one byte. */
    interface Item<T> {
        T read() throws IOException;
    }

    /** The longest array that every JVM can make. */
    private static final int MAX_COUNT = Integer.MAX_VALUE - 8;

    private final InputStream in;
    private final ByteBuffer head = Chunks.newBuffer(Chunks.HEAD);
    private ByteBuffer payload = Chunks.newBuffer(Chunks.FIRST_PAYLOAD).limit(0);
    private long offset = Header.BYTES;
    private long blockStart = Header.BYTES;
    private int checksum;
    private boolean inLastChunk;
    private boolean brokeOff;

    /** The strings of the present block. */
    private final List<String> strings = new ArrayList<>();

    /** The header has been read. */
    Decoder(InputStream in) {
        this.in = in;
    }

    /** A buffer with up to eight bytes as asked for, and perhaps more, all of the present block. */
    ByteBuffer need(int bytes) throws IOException {
        while (payload.remaining() < bytes) {
            Damaged.require(!inLastChunk, "a block ends before its contents do");
            readChunk();
        }
        return payload;
    }

    void endBlock() throws Damaged {
        Damaged.require(inLastChunk && !payload.hasRemaining(), "a block goes on after its contents");
        inLastChunk = false;
        blockStart = offset;
        strings.clear();
    }

    /** After a failure, whether any byte had come since the last whole block. */
    boolean isInBlock() {
        return offset > blockStart;
    }

    /**
     * After a failure, whether the input ended there, or had a bad checksum and then at most zeros. It reads on to
     * tell.
     */
    boolean isTorn() throws IOException {
        if (!brokeOff) {
            return false;
        }
        byte[] rest = new byte[Chunks.MAX_PAYLOAD];
        for (int count = in.read(rest); count >= 0; count = in.read(rest)) {
            for (int index = 0; index < count; index++) {
                if (rest[index] != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void readChunk() throws IOException {
        long start = offset;
        readChecked(head, 0, Integer.BYTES, start);
        int length = head.getInt(0) & ~Chunks.LAST;
        Damaged.require(length > 0 && length <= Chunks.MAX_PAYLOAD, "a chunk has an impossible length");
        // The chunk before may have left the start of a number unfinished.
        int kept = payload.compact().position();
        if (payload.capacity() < kept + length + Chunks.TAIL) {
            payload = Chunks.newBuffer(Long.BYTES + length + Chunks.TAIL).put(payload.flip());
        }
        readChecked(payload, kept, length, start);
        payload.position(0).limit(kept + length);
        inLastChunk = (head.getInt(0) & Chunks.LAST) != 0;
    }

    /** Reads some bytes and the checksum after them. */
    @SuppressWarnings("ByteBufferBackingArray") // Both buffers were allocated here.
    private void readChecked(ByteBuffer into, int at, int length, long chunkStart) throws IOException {
        int count = in.readNBytes(into.array(), at, length + Integer.BYTES);
        offset += count;
        if (count < length + Integer.BYTES) {
            brokeOff = true;
            throw Damaged.cutShortAt(offset);
        }
        checksum = Chunks.checksum(checksum, into.array(), at, length);
        if (checksum != into.getInt(at + length)) {
            brokeOff = true;
            throw Damaged.because("the chunk at byte " + Words.number(chunkStart) + " does not match its checksum");
        }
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
