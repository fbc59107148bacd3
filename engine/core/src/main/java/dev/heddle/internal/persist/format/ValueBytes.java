package dev.heddle.internal.persist.format;

import dev.heddle.internal.text.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** One frozen value as bytes: a header, and one block that holds the value. */
public final class ValueBytes {
    private ValueBytes() {}

    public static byte[] write(Object frozen) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Encoder encoder = new Encoder(Header.VALUE, out);
            new ValueWriter(encoder).value(frozen);
            encoder.endBlock();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }

    public static @Nullable Object read(byte[] bytes, int maxBytes) throws Damaged {
        if (bytes.length > maxBytes) {
            throw new Damaged("has " + Words.number(bytes.length) + " bytes, and the limit is " + Words.number(maxBytes)
                    + ". Raise the limit if the sender is trusted.");
        }
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        try {
            Header.VALUE.read(in);
            Decoder decoder = new Decoder(in);
            Object frozen = new ValueReader(decoder).value();
            decoder.endBlock();
            Damaged.require(in.available() == 0, "more bytes follow the value's end");
            return frozen;
        } catch (Damaged damage) {
            throw damage;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
