package dev.heddle.experiment;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a sweep's finished runs, in the order in which they finished, so that a killed sweep can go on. Any
 * thread may add to it.
 *
 * <p>The file starts with one line that holds the format's version and the sweep's fingerprint. Each entry is a run's
 * number, the length of its rows, those rows, and a CRC-32C of all three. Reading stops at the first entry that is not
 * whole, which is where a kill can have cut the file.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is the whole of its own array.
final class Journal implements Closeable {
    private static final String TITLE = "Heddle sweep 1 ";
    private static final int HEAD = 2 * Integer.BYTES;

    private final RandomAccessFile file;

    /** By run: where its entry starts, or 0. */
    private final long[] starts;

    private long end;

    Journal(Path path, String fingerprint, int runs) throws IOException {
        starts = new long[runs];
        file = new RandomAccessFile(path.toFile(), "rw");
        try {
            lock(path);
            load(path, (TITLE + fingerprint + "\n").getBytes(StandardCharsets.US_ASCII));
        } catch (IOException | RuntimeException refused) {
            file.close();
            throw refused;
        }
    }

    private void lock(Path path) throws IOException {
        String refusal = "Another sweep is writing " + path + ". Wait for it, or give this one another file.";
        try {
            if (file.getChannel().tryLock() == null) {
                throw new IOException(refusal);
            }
        } catch (OverlappingFileLockException inThisProcess) {
            throw new IOException(refusal, inThisProcess);
        }
    }

    private void load(Path path, byte[] title) throws IOException {
        byte[] found = new byte[(int) Math.min(title.length, file.length())];
        file.readFully(found);
        if (!Arrays.equals(found, Arrays.copyOf(title, found.length))) {
            throw new IOException(
                    path
                            + " holds the finished runs of a sweep with other parameters, replicates, seeds or columns. Run that one again to finish it, give this one another file, or delete it to start afresh.");
        }
        file.seek(0);
        file.write(title);
        end = title.length;
        for (ByteBuffer entry = entryAt(end); entry != null; entry = entryAt(end)) {
            starts[entry.getInt(0)] = end;
            end += entry.capacity();
        }
        file.setLength(end);
    }

    private @Nullable ByteBuffer entryAt(long start) throws IOException {
        long room = file.length() - start - HEAD - Integer.BYTES;
        if (room < 0) {
            return null;
        }
        ByteBuffer head = read(start, HEAD);
        int run = head.getInt();
        int length = head.getInt();
        if (run < 0 || run >= starts.length || length < 0 || length > room) {
            return null;
        }
        ByteBuffer entry = read(start, HEAD + length + Integer.BYTES);
        return entry.getInt(HEAD + length) == checksum(entry) ? entry : null;
    }

    private ByteBuffer read(long start, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(start);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private static int checksum(ByteBuffer entry) {
        CRC32C sum = new CRC32C();
        sum.update(entry.slice(0, entry.capacity() - Integer.BYTES));
        return (int) sum.getValue();
    }

    synchronized int[] missingRuns() {
        return IntStream.range(0, starts.length).filter(run -> starts[run] == 0).toArray();
    }

    /** Says whether the run was missing. */
    synchronized boolean add(int run, String rows) throws IOException {
        if (starts[run] != 0) {
            return false;
        }
        byte[] bytes = rows.getBytes(StandardCharsets.UTF_8);
        ByteBuffer entry = ByteBuffer.allocate(HEAD + bytes.length + Integer.BYTES)
                .putInt(run)
                .putInt(bytes.length)
                .put(bytes);
        file.seek(end);
        file.write(entry.putInt(checksum(entry)).array());
        starts[run] = end;
        end += entry.capacity();
        return true;
    }

    /** Writes the rows of all finished runs, in the order of their numbers. */
    synchronized void copyTo(OutputStream out) throws IOException {
        for (long start : starts) {
            if (start != 0) {
                out.write(read(start + HEAD, read(start, HEAD).getInt(Integer.BYTES))
                        .array());
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
