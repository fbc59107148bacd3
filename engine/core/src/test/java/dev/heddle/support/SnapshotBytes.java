package dev.heddle.support;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** Snapshots to bytes and back. */
public final class SnapshotBytes {
    private SnapshotBytes() {}

    public static byte[] of(App app) throws IOException {
        return of(Snapshot.take(app));
    }

    public static byte[] of(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        snapshot.writeTo(out);
        return out.toByteArray();
    }

    public static Snapshot read(byte[] bytes) throws IOException {
        return Snapshot.readFrom(new ByteArrayInputStream(bytes));
    }

    /** Restores one app from another by way of bytes, and returns the differences. */
    public static List<String> carry(App from, App to) throws IOException {
        return throughBytes(from).restoreInto(to);
    }

    /** A snapshot of an app as another process would read it. */
    public static Snapshot throughBytes(App app) throws IOException {
        return read(of(app));
    }
}
