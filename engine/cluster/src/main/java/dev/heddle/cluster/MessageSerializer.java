package dev.heddle.cluster;

import dev.heddle.snapshot.DamagedFileException;
import dev.heddle.snapshot.ValueCodec;
import java.io.NotSerializableException;
import java.util.Locale;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/**
 * Encodes messages and journal entries as Heddle encodes any value: checked, versioned, and building only declared
 * types.
 */
final class MessageSerializer extends SerializerWithStringManifest {
    /** Rows of the journal hold it, so it must never change. */
    private static final int IDENTIFIER = 1_214_604_356;

    private static final String FORMAT = " 1";
    private static final ValueCodec CODEC = Codecs.declaring(rules -> rules.declare(Message.class), Integer.MAX_VALUE);

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object message) {
        return (message instanceof Message.Entry entry ? entry.role().name().toLowerCase(Locale.ROOT) : "message")
                + FORMAT;
    }

    @Override
    public byte[] toBinary(Object message) {
        return CODEC.encode(message);
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
        if (!manifest.endsWith(FORMAT)) {
            throw new NotSerializableException(
                    "A newer Heddle has written this, as '" + manifest + "'. Upgrade this node.");
        }
        try {
            return CODEC.decode(bytes, Message.class);
        } catch (DamagedFileException damaged) {
            throw new NotSerializableException(damaged.getMessage());
        }
    }
}
