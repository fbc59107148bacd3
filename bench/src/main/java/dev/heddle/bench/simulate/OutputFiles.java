package dev.heddle.bench.simulate;

import dev.heddle.bench.cli.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that {@code simulate} was asked for, which are checked before the run and written after it. */
final class OutputFiles {
    /** A file cannot be written. The message says which, why, and what to do. */
    static final class Unwritable extends Exception {
        private static final long serialVersionUID = 1;

        Unwritable(Output output, Path file, String problem) {
            super(output.option() + " " + file + " " + problem);
        }
    }

    private final Map<Output, Path> files = new EnumMap<>(Output.class);

    OutputFiles(@Nullable Path report, @Nullable Path trace, @Nullable Path picture) {
        add(Output.REPORT, report);
        add(Output.TRACE, trace);
        add(Output.PICTURE, picture);
    }

    boolean needProfile() {
        return files.containsKey(Output.REPORT) || files.containsKey(Output.TRACE);
    }

    boolean needScene() {
        return files.containsKey(Output.PICTURE);
    }

    /**
     * Changes no file that exists, and leaves none that did not. New ones are made for a moment, as only the file
     * system knows which names it takes and which of them are the same file.
     */
    void requireWritable() throws Unwritable {
        List<Path> probes = new ArrayList<>();
        try {
            for (Map.Entry<Output, Path> entry : files.entrySet()) {
                check(entry.getKey(), entry.getValue(), probes);
            }
        } finally {
            probes.forEach(probe -> probe.toFile().delete());
        }
    }

    /** Writes every file that it can, says where each is or why it is not, and returns whether all were written. */
    boolean write(Measurement run, PrintWriter out, PrintWriter err) {
        if (!files.isEmpty()) {
            out.printf("%nFrom the run on %s:%n", Words.count(run.threads(), "thread"));
        }
        boolean allWritten = true;
        for (Map.Entry<Output, Path> entry : files.entrySet()) {
            Output output = entry.getKey();
            try {
                output.write(run, entry.getValue());
                out.printf("  %-8s %s%n", output.noun(), entry.getValue());
            } catch (IOException | OutOfMemoryError failure) {
                err.printf("error: %s %s was not written: %s.%n", output.option(), entry.getValue(), reason(failure));
                allWritten = false;
            }
            out.flush();
            err.flush();
        }
        return allWritten;
    }

    private void add(Output output, @Nullable Path file) {
        if (file != null) {
            files.put(output, file.toAbsolutePath());
        }
    }

    private void check(Output output, Path file, List<Path> probes) throws Unwritable {
        Path folder = file.getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new Unwritable(output, file, "is a folder; give the name of a file.");
        }
        if (!Files.isDirectory(folder)) {
            throw new Unwritable(
                    output, file, "cannot be written: there is no folder " + folder + "; create it, or give another.");
        }
        try {
            if (!Files.exists(file)) {
                Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                // If the name is a link, the new file is its target.
                probes.add(file.toRealPath());
            } else if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            requireDistinct(output, file);
        } catch (IOException failure) {
            throw new Unwritable(output, file, "cannot be written: " + reason(failure) + "; give another file.");
        }
    }

    private void requireDistinct(Output output, Path file) throws IOException, Unwritable {
        for (Map.Entry<Output, Path> earlier : files.entrySet()) {
            if (earlier.getKey().compareTo(output) < 0 && Files.isSameFile(earlier.getValue(), file)) {
                throw new Unwritable(
                        output, file, "is the same file as " + earlier.getKey().option() + "; give each its own.");
            }
        }
    }

    /** The message of most of these exceptions is only the path. */
    private static String reason(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "the heap is too small; raise it with java -Xmx";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "its folder is missing or takes no files";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? failure.toString() : reason;
    }
}
