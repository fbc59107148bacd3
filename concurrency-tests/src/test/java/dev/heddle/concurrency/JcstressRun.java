package dev.heddle.concurrency;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;

/** A run of every jcstress test, in a JVM of its own because jcstress writes to its working directory. */
record JcstressRun(int exitCode, Path log, List<TestResult> results) {
    /** Few strides, because some states are whole apps. */
    private static final String OPTIONS = "-sc false -f 1 -strideCount 4 -c 2";

    static JcstressRun in(Path directory, Effort effort)
            throws IOException, InterruptedException, ClassNotFoundException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                classPath(),
                "org.openjdk.jcstress.Main"));
        command.addAll(List.of(OPTIONS.split(" ")));
        command.addAll(List.of(effort.jcstressOptions.split(" ")));
        Path log = directory.resolve("jcstress.log");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            if (!process.waitFor(effort.jcstressLimit.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("jcstress did not end within " + effort.jcstressLimit + "; see " + log);
            }
            return new JcstressRun(process.exitValue(), log, readResults(directory));
        } finally {
            // After a timeout, forks would otherwise spin on.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** Without entries that do not exist, over which jcstress would give up padding its results. */
    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> Files.exists(Path.of(entry)))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static List<TestResult> readResults(Path directory) throws IOException, ClassNotFoundException {
        List<TestResult> results = new ArrayList<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".bin.gz")).toList()) {
                DiskReadCollector reader = new DiskReadCollector(file.toString(), results::add);
                try {
                    reader.dump();
                } finally {
                    reader.close();
                }
            }
        }
        return results;
    }
}
