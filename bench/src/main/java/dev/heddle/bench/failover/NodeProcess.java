package dev.heddle.bench.failover;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM that runs {@link NodeMain}, seen from its parent. Any thread may use it. */
final class NodeProcess implements AutoCloseable {
    final Process process;

    private final Checker checker;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final CompletableFuture<Boolean> isUp = new CompletableFuture<>();
    private final Path log;

    NodeProcess(List<String> arguments, String database, Path log, Checker checker) throws IOException {
        this.checker = checker;
        this.log = log;
        ProcessBuilder builder = java(NodeMain.class, arguments).redirectError(log.toFile());
        builder.environment().put(NodeMain.DATABASE, database);
        process = builder.start();
        Thread reader = new Thread(this::read, "node-" + process.pid());
        reader.setDaemon(true);
        reader.start();
    }

    /** Several JVMs share the cores, so they do without the slower compiler and a concurrent collector. */
    static ProcessBuilder java(Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    private void read() {
        try (Stream<String> lines = process.inputReader(StandardCharsets.UTF_8).lines()) {
            lines.map(line -> line.split(" ", -1)).forEach(words -> {
                switch (words[0]) {
                    case "up" -> isUp.complete(true);
                    case "reply" -> replies.add(words[1]);
                    default -> checker.hear(words);
                }
            });
        } catch (UncheckedIOException killed) {
            // Killing a process closes its stream under the reader.
        }
        isUp.complete(false);
    }

    void awaitUp() throws IOException {
        if (!isUp.join()) {
            throw new IOException(
                    "A node did not start. It printed:\n" + Files.readString(log, StandardCharsets.ISO_8859_1));
        }
    }

    void order(String order) throws IOException {
        process.getOutputStream().write((order + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    synchronized String ask(String order) throws IOException, InterruptedException {
        order(order);
        String reply = replies.poll(1, TimeUnit.MINUTES);
        if (reply == null) {
            throw new IOException("A node has not replied to '" + order + "' in a minute.");
        }
        return reply;
    }

    /** Kills it, as {@code kill -9} does. */
    @Override
    public void close() {
        // Unlike the process's own method, this leaves what it has printed to be read.
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
