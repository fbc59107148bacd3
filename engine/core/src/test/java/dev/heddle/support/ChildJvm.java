package dev.heddle.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A class's main method in another JVM, which closing kills. */
public final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;

    public ChildJvm(List<String> options, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        // A test that times out is abandoned in mid-read, and would never close this.
        var unused = process.onExit().orTimeout(2, TimeUnit.MINUTES).exceptionally(late -> process.destroyForcibly());
        output = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Reads the output up to a line, which must come. */
    public void awaitLine(String wanted) throws IOException {
        List<String> others = new ArrayList<>();
        for (String line = output.readLine(); !wanted.equals(line); line = output.readLine()) {
            assertThat(line).as("the next line after %s", others).isNotNull();
            others.add(line);
        }
    }

    /** The rest of the output, once it has ended well. */
    public List<String> finish() throws InterruptedException {
        List<String> lines = output.lines().toList();
        assertThat(process.waitFor()).as(String.join("\n", lines)).isZero();
        return lines;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
