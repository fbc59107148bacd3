package dev.heddle.internal.persist.format;

import dev.heddle.internal.persist.image.Image;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A snapshot as bytes: a header, and one block that holds an image. */
public final class SnapshotFile {
    private SnapshotFile() {}

    public static void write(Image image, Path file) throws IOException {
        AtomicFile.replace(file, out -> write(image, out));
    }

    /** Flushes the stream, and leaves it open. */
    public static void write(Image image, OutputStream out) throws IOException {
        ImageCheck.requireReadable(image);
        Encoder encoder = new Encoder(Header.SNAPSHOT, out);
        new BlockWriter(encoder).image(image);
        encoder.endBlock();
        out.flush();
    }

    public static Image read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "It is a folder, not a snapshot.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            Image image = read(in);
            Damaged.require(in.read() < 0, "more bytes follow the snapshot's end");
            return image;
        }
    }

    /** Leaves the stream open, just after the snapshot. */
    public static Image read(InputStream in) throws IOException {
        Header.SNAPSHOT.read(in);
        Decoder decoder = new Decoder(in);
        Image image = new BlockReader(decoder).image();
        decoder.endBlock();
        return image;
    }
}
