package dev.heddle.replication;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layout of a message, which docs/replication-format.md describes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
final class Wire {
    static final int VERSION = 1;
    static final int MOST_BYTES = 2 << 20;
    static final long MOST_ID_PART = 0xFFFF_FFFFL;

    /** The most that the fixed parts of a message take. */
    static final int OVERHEAD = 48;

    /** The signatures of the server's types, and the tick at which it connected this client. */
    record Greeting(long firstTick, List<String> components, List<String> events) {}

    /** It has a value for each bit of {@code sent}, the lowest first. */
    record Entry(long id, long present, long sent, List<byte[]> values) {}

    record Event(int type, byte[] bytes) {}

    record Message(
            int session,
            long tick,
            long lastInput,
            @Nullable Greeting greeting,
            List<Entry> entries,
            long firstEvent,
            List<Event> events) {}

    private Wire() {}

    static byte[] greeting(Schema schema, long firstTick) {
        ByteWriter out = new ByteWriter(256).unsigned(firstTick).unsigned(schema.components.size());
        schema.components.forEach(codec -> out.text(codec.signature));
        out.unsigned(schema.events.size());
        schema.events.forEach(event -> out.text(event.codec().signature));
        return out.toArray();
    }

    /** Entries are sorted by this: the slot, and then the generation. */
    static long orderOf(long id) {
        return Long.rotateLeft(id, Integer.SIZE);
    }

    static byte[] write(Update update) {
        ByteWriter out = new ByteWriter(update.mostBytes)
                .unsigned(VERSION)
                .unsigned(update.session())
                .unsigned(update.tick())
                .signed(update.lastInput());
        if (update.greeting == null) {
            out.unsigned(0);
        } else {
            out.unsigned(1).raw(update.greeting);
        }
        out.unsigned(update.changes().size());
        int slot = 0;
        for (Change change : update.changes()) {
            out.unsigned((int) change.id - slot)
                    .unsigned(change.id >>> Integer.SIZE)
                    .unsigned(change.present)
                    .unsigned(change.sent);
            slot = (int) change.id;
            for (long rest = change.sent; rest != 0; rest &= rest - 1) {
                out.block(change.valueOf(Long.numberOfTrailingZeros(rest)).bytes);
            }
        }
        out.unsigned(update.firstEvent()).unsigned(update.events().size());
        update.events().forEach(event -> out.unsigned(event.type).block(event.bytes));
        return out.checksum().toArray();
    }

    static Message read(byte[] bytes) throws BadMessageException {
        if (bytes.length > MOST_BYTES) {
            throw BadMessageException.damaged(
                    "it has " + bytes.length + " bytes, and no message has more than " + MOST_BYTES);
        }
        int end = bytes.length - Integer.BYTES;
        if (end < 1 || ByteBuffer.wrap(bytes).getInt(end) != (int) ByteReader.checksumOf(bytes, end)) {
            throw BadMessageException.damaged(
                    "its checksum is wrong, so it is damaged, cut short or no message of Heddle's");
        }
        ByteReader in = new ByteReader(bytes, end);
        long version = in.unsigned();
        if (version != VERSION) {
            throw new BadMessageException(
                    "it has version " + version + " of the format, and this client reads version " + VERSION
                            + ". Upgrade the client.",
                    null);
        }
        Message message = new Message(
                (int) in.upTo(Integer.MAX_VALUE),
                in.upTo(Long.MAX_VALUE),
                in.signed(),
                in.upTo(1) == 0
                        ? null
                        : new Greeting(in.upTo(Long.MAX_VALUE), texts(in, Long.SIZE), texts(in, Short.MAX_VALUE)),
                entries(in),
                in.upTo(Long.MAX_VALUE / 2),
                events(in));
        in.requireEnd();
        return message;
    }

    private static List<String> texts(ByteReader in, int most) throws BadMessageException {
        List<String> texts = new ArrayList<>();
        for (long left = in.upTo(most); left > 0; left--) {
            texts.add(in.text());
        }
        return texts;
    }

    private static List<Entry> entries(ByteReader in) throws BadMessageException {
        List<Entry> entries = new ArrayList<>();
        long slot = 0;
        long order = -1;
        for (int left = in.count(); left > 0; left--) {
            slot += in.upTo(Integer.MAX_VALUE - slot);
            long id = slot | in.upTo(MOST_ID_PART) << Integer.SIZE;
            long present = in.unsigned();
            long sent = in.unsigned();
            if (orderOf(id) <= order || (sent & ~present) != 0) {
                throw BadMessageException.damaged(
                        "an entity is out of order, or has a value for a component that it lacks");
            }
            order = orderOf(id);
            List<byte[]> values = new ArrayList<>();
            while (values.size() < Long.bitCount(sent)) {
                values.add(in.block());
            }
            entries.add(new Entry(id, present, sent, values));
        }
        return entries;
    }

    private static List<Event> events(ByteReader in) throws BadMessageException {
        List<Event> events = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            events.add(new Event((int) in.upTo(Short.MAX_VALUE), in.block()));
        }
        return events;
    }
}
