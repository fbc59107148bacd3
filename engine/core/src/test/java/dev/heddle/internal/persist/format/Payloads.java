package dev.heddle.internal.persist.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Takes the blocks out of a file, and puts any bytes back in with the right checksums. */
public final class Payloads {
    private Payloads() {}

    public static List<byte[]> of(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(Header.BYTES);
        List<byte[]> blocks = new ArrayList<>();
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        while (in.hasRemaining()) {
            int word = in.getInt(in.position());
            int length = word & ~Chunks.LAST;
            block.write(file, in.position() + Chunks.HEAD, length);
            in.position(in.position() + Chunks.HEAD + length + Chunks.TAIL);
            if (word != length) {
                blocks.add(block.toByteArray());
                block.reset();
            }
        }
        return blocks;
    }

    public static byte[] snapshot(byte[] payload) throws IOException {
        return file(Header.SNAPSHOT, List.of(payload));
    }

    static byte[] file(Header header, List<byte[]> blocks) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Encoder encoder = new Encoder(header, out);
        for (byte[] block : blocks) {
            encoder.elements(block);
            encoder.endBlock();
        }
        return out.toByteArray();
    }
}
