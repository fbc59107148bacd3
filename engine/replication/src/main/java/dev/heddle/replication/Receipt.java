package dev.heddle.replication;

import java.nio.ByteBuffer;

/**
 * What a client has applied, which it sends back for {@link Viewer#acknowledge}. It is immutable, so any thread may use
 * it.
 *
 * @param session that of its last update
 * @param tick that of its last update
 * @param events how many of the session's events it has had
 */
public record Receipt(int session, long tick, long events) {
    private static final int BYTES = Integer.BYTES + 2 * Long.BYTES;

    /** Its three numbers, big-endian, in 20 bytes. */
    public byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(session)
                .putLong(tick)
                .putLong(events)
                .array();
    }

    /**
     * Reads what {@link #toBytes} gave.
     *
     * @throws IllegalArgumentException unless there are 20 bytes
     */
    public static Receipt fromBytes(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException(
                    "A receipt has " + BYTES + " bytes, not " + bytes.length + ". Give what toBytes gave.");
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new Receipt(buffer.getInt(), buffer.getLong(), buffer.getLong());
    }
}
