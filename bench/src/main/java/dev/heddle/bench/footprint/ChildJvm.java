package dev.heddle.bench.footprint;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a probe in a new JVM, with this one's {@code java} and class path. */
final class ChildJvm {
    private static final int PATIENCE_MINUTES = 5;

    private ChildJvm() {}

    /** Returns the numbers on the probe's last line. The JVM may print warnings of its own before it. */
    static long[] run(List<String> jvmOptions, Class<?> probe, Object... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), probe.getName()));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        // A file, unlike a pipe, cannot fill up and stall the probe.
        Path log = Files.createTempFile("heddle-probe", ".log");
        try {
            boolean succeeded = succeeds(new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start());
            String output = Files.readString(log, StandardCharsets.ISO_8859_1).strip();
            if (!succeeded) {
                throw new IOException(probe.getSimpleName() + " failed, or ran for over " + PATIENCE_MINUTES
                        + " minutes. It printed:\n" + output);
            }
            String lastLine = output.substring(output.lastIndexOf('\n') + 1);
            return Arrays.stream(lastLine.split(" ")).mapToLong(Long::parseLong).toArray();
        } finally {
            Files.delete(log);
        }
    }

    private static boolean succeeds(Process process) throws InterruptedException {
        try {
            return process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }
}
