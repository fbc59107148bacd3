package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * How each kind of file begins. Every later version must keep this layout, so that this one can tell that it is newer.
 */
enum Header {
    SNAPSHOT("\u0089HEDSNP\n", 2, "a snapshot"),
    LOG("\u0089HEDLOG\n", 2, "an input log"),
    VALUE("\u0089HEDVAL\n", 2, "an encoded value");

    static final int BYTES = 16;
    private static final int VERSION_AT = 8;
    private static final int CHECKSUM_AT = 12;

    private final String magic;

    /** The version that is written. Each earlier one is a subset of it, so one reader serves them all. */
    private final int version;

    private final String noun;

    Header(String magic, int version, String noun) {
        this.magic = magic;
        this.version = version;
        this.noun = noun;
    }

    byte[] bytes() {
        ByteBuffer header = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(magic.getBytes(StandardCharsets.ISO_8859_1)).putInt(version);
        return header.putInt(Chunks.checksum(0, header.array(), 0, CHECKSUM_AT)).array();
    }

    /** Returns the format version of the file, which is from 1 to the one that is written. */
    int read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(BYTES);
        if (bytes.length == 0) {
            throw new Damaged("is empty, where " + noun + " was expected.");
        }
        String start = new String(bytes, 0, Math.min(bytes.length, VERSION_AT), StandardCharsets.ISO_8859_1);
        if (!magic.startsWith(start)) {
            for (Header other : values()) {
                if (other.magic.equals(start)) {
                    throw new Damaged("is " + other.noun + ", not " + noun + ".");
                }
            }
            throw new Damaged("is not " + noun + " of Heddle's: it does not begin as one does.");
        }
        if (bytes.length < BYTES) {
            throw Damaged.cutShortAt(bytes.length);
        }
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Damaged.require(
                header.getInt(CHECKSUM_AT) == Chunks.checksum(0, bytes, 0, CHECKSUM_AT),
                "its header does not match its checksum");
        long found = Integer.toUnsignedLong(header.getInt(VERSION_AT));
        if (found > version) {
            throw new Damaged("is newer than this Heddle: it has format version " + found + ", and the latest known is "
                    + version + ". Upgrade Heddle.");
        }
        Damaged.require(found >= 1, "its format version is 0");
        return (int) found;
    }
}
